#include "passes/legalize/expand_unsigned.h"

#include "passes/analysis/uses.h"
#include "passes/legalize/formulas.h"
#include "passes/legalize/pointer_uses.h"

namespace sheen::passes {
namespace {

using Glsl = spirv::GlslStd450;
using ir::ValueId;
using spirv::Op;

Term as(ScalarKind kind, Term term) {
    return term.with(term.builder->convert(term.value, kind));
}

Term has_top_bit(Term x) {
    return x.test(Op::SLessThan, x.number(0));
}

/// The signed comparison gives the opposite where just one top bit is set.
Term compare(Op signed_comparison, Term x, Term y) {
    const Term is_reversed = has_top_bit(x).apply(Op::LogicalNotEqual, has_top_bit(y));
    return x.test(signed_comparison, y).apply(Op::LogicalNotEqual, is_reversed);
}

/// `y` where it compares so with `x`, and otherwise `x`.
Term extreme(Op signed_comparison, Term x, Term y) {
    const Term takes_other = as(ScalarKind::Uint32, compare(signed_comparison, y, x));
    return x + (y - x) * takes_other;
}

/// Shifting a negative number gives 2^(32 - count) too little.
Term shift_right(Term x, Term count) {
    const ir::Module& module = x.builder->module;
    const ValueId scalar = module.type_of(count.value).count == 1 ? count.value : splatted_scalar(module, count.value);
    const Term weight = scalar && module.is_constant(scalar)
                            ? x.number(2U << (31 - module.scalar(scalar).bits % 32))
                            : x.number(2).apply(Op::ShiftLeftLogical, count.number(31) - count);
    const Term missing = as(ScalarKind::Uint32, has_top_bit(x)) * weight;
    return x.apply(Op::ShiftRightArithmetic, count) + missing;
}

/// Half of `x` is not negative, and twice its quotient is at most one too small.
Term divide(Term x, Term y) {
    const Term is_small = as(ScalarKind::Uint32, y.test(Op::SGreaterThan, y.number(0)));
    const Term estimate = (shift_right(x, x.number(1)) / y * x.number(2) * is_small).named("estimate");
    return estimate + as(ScalarKind::Uint32, compare(Op::SGreaterThanEqual, (x - estimate * y).named("rest"), y));
}

/// Each half is exact, so that only the sum is rounded.
Term to_float(Term x, ir::TypeId type) {
    const auto convert = [&](Term half) {
        return half.with(half.builder->emit(Op::ConvertSToF, type, {half.value}));
    };
    const Term high = convert(shift_right(x, x.number(16)));
    const Term low = convert(x.apply(Op::BitwiseAnd, x.number(UINT16_MAX)));
    return high * high.number(0x1p16) + low;
}

Term from_float(Term x, ir::TypeId type) {
    const Term wrapped = x - x.number(0x1p31).apply(Glsl::Step, x) * x.number(0x1p32);
    return x.with(x.builder->emit(Op::ConvertFToS, type, {wrapped.value}));
}

/// It has no value if the operation needs no rewriting.
Term formula(ir::Builder& builder, const ir::Instruction instruction) {
    const auto operand = [&](size_t index) {
        return Term{&builder, instruction.operands[index].value()};
    };
    switch (const Op op = instruction.opcode.as_spirv()) {
        case Op::ULessThan:
        case Op::ULessThanEqual:
        case Op::UGreaterThan:
        case Op::UGreaterThanEqual:
            // Each signed comparison follows its unsigned one.
            return compare(static_cast<Op>(static_cast<int>(op) + 1), operand(0), operand(1));
        case Op::ShiftRightLogical:
            return shift_right(operand(0), operand(1));
        case Op::UDiv:
            return divide(operand(0), operand(1));
        case Op::UMod:
            return operand(0) - divide(operand(0), operand(1)) * operand(1);
        case Op::ConvertUToF:
            return to_float(operand(0), instruction.type);
        case Op::ConvertFToU:
            return from_float(operand(0), instruction.type);
        default:
            break;
    }
    if (instruction.opcode == Glsl::UMin || instruction.opcode == Glsl::UMax) {
        return extreme(instruction.opcode == Glsl::UMin ? Op::SLessThan : Op::SGreaterThan, operand(0), operand(1));
    }
    return instruction.opcode == Glsl::UClamp
               ? extreme(Op::SLessThan, extreme(Op::SGreaterThan, operand(0), operand(1)), operand(2))
               : Term();
}

}  // namespace

void expand_unsigned(ir::Module& module) {
    ir::Builder builder(module);
    for (const ir::FunctionId function : order_calls(module, module.entry_points[0].function, module.arena)) {
        for (const ValueId id : code_in_order(module, function)) {
            build_before(builder, id);
            if (const ValueId result = formula(builder, module[id]).value) {
                module.replace(id, result);
            }
        }
    }
}

}  // namespace sheen::passes
