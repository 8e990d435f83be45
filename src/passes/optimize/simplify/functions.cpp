// The instructions of GLSL.std.450.

#include "passes/optimize/simplify/rules.h"

namespace sheen::passes::simplification {
namespace {

using ir::ValueId;
using spirv::GlslStd450;
using spirv::Op;

bool gives_whole_number(const Simplifier& simplifier, ValueId value) {
    for (const GlslStd450 function :
         {GlslStd450::Round, GlslStd450::RoundEven, GlslStd450::Trunc, GlslStd450::Floor, GlslStd450::Ceil}) {
        if (simplifier.is(value, function)) {
            return true;
        }
    }
    return simplifier.is(value, Op::ConvertSToF) || simplifier.is(value, Op::ConvertUToF);
}

ValueId simplify_magnitude(Simplifier& simplifier, ValueId id, Op negation) {
    const ir::Opcode opcode = simplifier.module[id].opcode;
    const ValueId operand = simplifier.operand(id, 0);
    if (simplifier.is_mergeable(operand, negation, id)) {
        return simplifier.turn_into(id, opcode, {simplifier.operand(operand, 0)});
    }
    return simplifier.is(operand, opcode) ? operand : ValueId();
}

/// `min(x, x)` is `x`, and limiting a value twice to the same bounds is limiting it once.
ValueId simplify_limit(Simplifier& simplifier, ValueId id) {
    const ir::Instruction& instruction = simplifier.module[id];
    const ValueId value = instruction.operands[0].value();
    if (instruction.operands.size() == 2 && instruction.operands[1].value() == value) {
        return value;
    }
    if (!simplifier.is(value, instruction.opcode)) {
        return {};
    }
    const ir::Operands inner = simplifier.module[value].operands;
    return inner[1] == instruction.operands[1] && inner.back() == instruction.operands.back() ? value : ValueId();
}

ValueId reassociate(Simplifier& simplifier, ValueId id) {
    const ir::Instruction& instruction = simplifier.module[id];
    const ValueId first = instruction.operands.front().value();
    const ValueId last = instruction.operands.back().value();
    if (instruction.opcode == GlslStd450::Pow) {
        if (simplifier.equals_float(last, 2)) {
            return simplifier.turn_into(id, Op::FMul, {first, first});
        }
        return simplifier.equals_float(last, 1) ? first : ValueId();
    }
    const ValueId second = instruction.operands[1].value();
    if (simplifier.equals_float(last, 0) || first == second) {
        return first;
    }
    return simplifier.equals_float(last, 1) ? second : ValueId();
}

}  // namespace

ValueId simplify_function(Simplifier& simplifier, ValueId id) {
    if (!simplifier.has_default_arithmetic(simplifier.module.type_of(id).scalar)) {
        return {};
    }
    switch (simplifier.module[id].opcode.as_glsl()) {
        case GlslStd450::Round:
        case GlslStd450::RoundEven:
        case GlslStd450::Trunc:
        case GlslStd450::Floor:
        case GlslStd450::Ceil:
            return gives_whole_number(simplifier, simplifier.operand(id, 0)) ? simplifier.operand(id, 0) : ValueId();
        case GlslStd450::FAbs:
            return simplify_magnitude(simplifier, id, Op::FNegate);
        case GlslStd450::SAbs:
            return simplify_magnitude(simplifier, id, Op::SNegate);
        case GlslStd450::FMin:
        case GlslStd450::UMin:
        case GlslStd450::SMin:
        case GlslStd450::NMin:
        case GlslStd450::FMax:
        case GlslStd450::UMax:
        case GlslStd450::SMax:
        case GlslStd450::NMax:
        case GlslStd450::FClamp:
        case GlslStd450::UClamp:
        case GlslStd450::SClamp:
        case GlslStd450::NClamp:
            return simplify_limit(simplifier, id);
        case GlslStd450::Pow:
        case GlslStd450::FMix:
            return simplifier.may_reassociate() ? reassociate(simplifier, id) : ValueId();
        default:
            return {};
    }
}

}  // namespace sheen::passes::simplification
