#include <algorithm>

#include "passes/analysis/walk.h"
#include "passes/optimize/simplify/rules.h"
#include "spirv/grammar/scalar_operations.h"

namespace sheen::passes::simplification {
namespace {

using ir::ValueId;
using spirv::Op;

/// Joining copies the first chain's indices, which would take quadratic memory without a bound.
constexpr size_t most_joined_operands = 16;

ValueId join_chains(Simplifier& simplifier, ValueId id) {
    const ir::Instruction& outer = simplifier.module[id];
    const ValueId base = outer.operands[0].value();
    const ir::Instruction& inner = simplifier.module[base];
    const size_t count = inner.operands.size() + outer.operands.size() - 1;
    if (!is_access_chain(inner.opcode) || simplifier.is_fixed(base) || count > most_joined_operands) {
        return {};
    }
    ir::Operand operands[most_joined_operands];
    ir::Operand* const rest = std::copy(inner.operands.begin(), inner.operands.end(), operands);
    std::copy(outer.operands.begin() + 1, outer.operands.end(), rest);
    const ir::Opcode opcode = inner.opcode == outer.opcode ? outer.opcode : Op::AccessChain;
    return simplifier.change_to(id, opcode, ir::Operands(operands, count));
}

/// An index out of bounds is undefined when it is reached. As a constant in text, it is an error even where it is not.
ValueId bound_constant_indices(Simplifier& simplifier, ValueId id) {
    ir::Module& module = simplifier.module;
    ir::TypeId type = module.type_of(simplifier.operand(id, 0)).element;
    ValueId result;
    for (ir::Operand& operand : module[id].operands.subspan(1)) {
        const ValueId index = operand.value();
        const Scalar known = module[index].opcode == ir::Native::Constant ? module.scalar(index) : Scalar();
        const std::optional<uint32_t> count = simplifier.part_count(type);
        if (known.as_signed() < 0 || (count && known.bits >= *count)) {
            operand = simplifier.zero(module[index].type);
            result = id;
        }
        type = module.types.part(type, static_cast<uint32_t>(known.bits));
    }
    return result;
}

/// A logical pointer may have no negative constant as an index. The same bits without a sign mean the same.
ValueId drop_signs_of_indices(Simplifier& simplifier, ValueId id) {
    ir::Module& module = simplifier.module;
    ValueId result;
    for (ir::Operand& operand : module[id].operands.subspan(1)) {
        const ValueId index = operand.value();
        if (module[index].opcode == ir::Native::Constant && module.scalar(index).as_signed() < 0 &&
            is_signed_integer(module.type_of(index).scalar)) {
            const spirv::TypedScalar bits = spirv::as_unsigned({module.type_of(index).scalar, module.scalar(index)});
            operand = simplifier.constant(bits.kind, bits.value);
            result = id;
        }
    }
    return result;
}

}  // namespace

ValueId keep_indices_valid(Simplifier& simplifier, ValueId id) {
    return simplifier.options.is_for_text ? bound_constant_indices(simplifier, id)
                                          : drop_signs_of_indices(simplifier, id);
}

ValueId simplify_access_chain(Simplifier& simplifier, ValueId id) {
    const ValueId base = simplifier.operand(id, 0);
    if (simplifier.module[id].operands.size() == 1) {
        return simplifier.type_of(base) == simplifier.type_of(id) ? base : ValueId();
    }
    if (simplifier.options.is_for_text) {
        return {};
    }
    const ValueId joined = join_chains(simplifier, id);
    return joined ? joined : skip_sign_casts(simplifier, id);
}

}  // namespace sheen::passes::simplification
