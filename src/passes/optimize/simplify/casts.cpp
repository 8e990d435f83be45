// Conversions and casts of bits.

#include "passes/optimize/simplify/rules.h"

namespace sheen::passes::simplification {
namespace {

using ir::TypeKind;
using ir::ValueId;
using spirv::Op;

bool is_scalar_or_vector(const ir::Type& type) {
    return type.kind == TypeKind::Scalar || type.kind == TypeKind::Vector;
}

bool is_sign_cast(const Simplifier& simplifier, ValueId value) {
    if (!simplifier.is(value, Op::Bitcast)) {
        return false;
    }
    const ir::Type& from = simplifier.module.type_of(simplifier.operand(value, 0));
    const ir::Type& to = simplifier.module.type_of(value);
    return is_scalar_or_vector(from) && from.count == to.count && is_integer(from.scalar) && is_integer(to.scalar);
}

ValueId simplify_bitcast(Simplifier& simplifier, ValueId id) {
    const ir::Module& module = simplifier.module;
    const ValueId operand = simplifier.operand(id, 0);
    if (module[operand].type == module[id].type) {
        return operand;
    }
    if (!simplifier.is_mergeable(operand, Op::Bitcast, id)) {
        return {};
    }
    const ValueId origin = simplifier.operand(operand, 0);
    if (module[origin].type == module[id].type) {
        return origin;
    }
    // Not every pair of types of one size has a cast.
    const bool has_cast = is_scalar_or_vector(module.type_of(origin)) && is_scalar_or_vector(module.type_of(id)) &&
                          module.type_of(origin).count == module.type_of(id).count;
    return has_cast ? simplifier.turn_into(id, Op::Bitcast, {origin}) : ValueId();
}

/// Widening loses nothing, so narrowing again gives the value back.
ValueId undo_widening(Simplifier& simplifier, ValueId id) {
    const ir::Module& module = simplifier.module;
    const ValueId wide = simplifier.operand(id, 0);
    const bool is_conversion = module[id].opcode == Op::FConvert
                                   ? simplifier.is(wide, Op::FConvert)
                                   : simplifier.is(wide, Op::SConvert) || simplifier.is(wide, Op::UConvert);
    if (!is_conversion) {
        return {};
    }
    const ValueId origin = simplifier.operand(wide, 0);
    const ScalarKind narrow_kind = module.type_of(origin).scalar;
    const ScalarKind wide_kind = module.type_of(wide).scalar;
    const bool is_exact = bit_width(wide_kind) > bit_width(narrow_kind) &&
                          simplifier.has_default_arithmetic(narrow_kind) &&
                          simplifier.has_default_arithmetic(wide_kind);
    return is_exact && module[origin].type == module[id].type ? origin : ValueId();
}

}  // namespace

ValueId skip_sign_casts(Simplifier& simplifier, ValueId id) {
    ir::Module& module = simplifier.module;
    const ir::Opcode opcode = module[id].opcode;
    // Text would need the casts back, and these two take operands only of their own type.
    if (simplifier.options.is_for_text || opcode == Op::UDiv || opcode == Op::UMod) {
        return {};
    }
    ValueId result;
    for (ir::Operand& operand : module[id].operands) {
        if (is_sign_cast(simplifier, operand.value())) {
            operand = simplifier.operand(operand.value(), 0);
            result = id;
        }
    }
    return result;
}

ValueId simplify_cast(Simplifier& simplifier, ValueId id) {
    switch (simplifier.module[id].opcode.as_spirv()) {
        case Op::Bitcast:
            return simplify_bitcast(simplifier, id);
        case Op::FConvert:
        case Op::SConvert:
        case Op::UConvert:
            return undo_widening(simplifier, id);
        case Op::ConvertSToF:
        case Op::ConvertUToF:
            return skip_sign_casts(simplifier, id);
        default:
            return {};
    }
}

}  // namespace sheen::passes::simplification
