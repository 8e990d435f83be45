#include "passes/legalize/expand_operators.h"

#include "passes/analysis/find_instructions.h"
#include "passes/analysis/uses.h"
#include "passes/legalize/rewriter.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::ValueId;
using spirv::Op;

class Expander : Rewriter {
public:
    Expander(ir::Module& target, const OperatorSupport& support) : Rewriter(target), support_(support) {}

    void expand(ValueId id) {
        if (support_.has_remainders && (module[id].opcode == Op::SRem || module[id].opcode == Op::SMod)) {
            return;
        }
        switch (module[id].opcode.as_spirv()) {
            case Op::FUnordLessThan:
                return negate(id, Op::FOrdGreaterThanEqual);
            case Op::FUnordLessThanEqual:
                return negate(id, Op::FOrdGreaterThan);
            case Op::FUnordGreaterThan:
                return negate(id, Op::FOrdLessThanEqual);
            case Op::FUnordGreaterThanEqual:
                return negate(id, Op::FOrdLessThan);
            case Op::FUnordEqual:
                return negate(id, Op::FOrdNotEqual);
            case Op::FOrdNotEqual:
                become(id, Op::LogicalOr, {vary(id, Op::FOrdLessThan), vary(id, Op::FOrdGreaterThan)});
                return split_components(id);
            case Op::LogicalAnd:
            case Op::LogicalOr:
                return split_components(id);
            case Op::SRem:
                return subtract_multiple(id, Op::ISub, Op::IMul, vary(id, Op::SDiv));
            case Op::FRem:
                return expand_float_remainder(id);
            case Op::SMod:
                return expand_modulo(id);
            case Op::Select:
                return expand_select(id);
            default:
                return;
        }
    }

private:
    /// A new operation before `id`, with its type and flags.
    ValueId add(ValueId id, ir::Opcode opcode, std::initializer_list<ir::Operand> operands) {
        go_before(id);
        const ValueId added = emit(opcode, type_of(id), operands);
        module[added].flags = module[id].flags;
        return added;
    }

    /// Another operation on the two operands of `id`.
    ValueId vary(ValueId id, Op opcode) {
        return add(id, opcode, {operand(id, 0), operand(id, 1)});
    }

    void negate(ValueId id, Op opposite) {
        become(id, Op::LogicalNot, {vary(id, opposite)});
    }

    void subtract_multiple(ValueId id, Op subtract, Op multiply, ValueId quotient) {
        become(id, subtract, {operand(id, 0), add(id, multiply, {operand(id, 1), quotient})});
    }

    void expand_float_remainder(ValueId id) {
        subtract_multiple(id, Op::FSub, Op::FMul, add(id, spirv::GlslStd450::Trunc, {vary(id, Op::FDiv)}));
    }

    /// The result takes the sign of the divisor.
    void expand_modulo(ValueId id) {
        const spirv::SourceLanguage language = module.source.language;
        if (language == spirv::SourceLanguage::GLSL || language == spirv::SourceLanguage::ESSL) {
            return;
        }
        const ValueId divisor = operand(id, 1);
        const ValueId remainder = vary(id, Op::SRem);
        const ValueId nothing = zero(type_of(id));
        const ir::TypeId bools = types.with_scalar(type_of(id), ScalarKind::Bool);
        const ValueId differs = emit(Op::SLessThan, bools, {add(id, Op::BitwiseXor, {remainder, divisor}), nothing});
        const ValueId is_left = emit(Op::INotEqual, bools, {remainder, nothing});
        const ValueId wraps = emit(Op::LogicalAnd, bools, {is_left, differs});
        become(id, Op::Select, {wraps, add(id, Op::IAdd, {remainder, divisor}), remainder});
        expand_select(id);
    }

    void expand_select(ValueId id) {
        if (const ValueId condition = splatted_scalar(module, operand(id, 0))) {
            module[id].operands[0] = condition;
        }
        const ir::Type type = module.type_of(id);
        const bool needs_branch =
            type.is_aggregate() || (type.kind == ir::TypeKind::Matrix && !support_.selects_matrices);
        if (needs_branch && module[id].block != module.globals) {
            branch(id);
            return;
        }
        if (module.type_of(operand(id, 0)).kind == ir::TypeKind::Scalar) {
            return;
        }
        const bool is_native = support_.vector_select == VectorSelect::All ||
                               (support_.vector_select == VectorSelect::Floats && is_float(type.scalar));
        const bool is_conversion = operand(id, 1) == one(type_of(id)) && operand(id, 2) == zero(type_of(id));
        if (!is_native && !is_conversion) {
            split_components(id);
        }
    }

    void branch(ValueId select) {
        go_before(select);
        const ValueId region = emit(Native::If, {}, {operand(select, 0), module.add_block(), module.add_block()});
        const ValueId result = add(select, Native::Result, {});
        for (size_t side = 1; side <= 2; ++side) {
            position = {module[region].operands[side].block()};
            emit(Native::Exit, {}, {region, operand(select, side)});
        }
        module.replace(select, result);
    }

    void split_components(ValueId id) {
        const ir::Type type = module.type_of(id);
        if (type.kind != ir::TypeKind::Vector) {
            return;
        }
        go_before(id);
        const ir::Operands whole = module[id].operands;
        ir::Operand results[4];
        for (uint32_t component = 0; component < type.count; ++component) {
            ir::Operand parts[3];
            for (size_t index = 0; index < whole.size(); ++index) {
                parts[index] = extract(whole[index].value(), component);
            }
            results[component] = emit(module[id].opcode, type.element, ir::Operands(parts, whole.size()));
            module[results[component].value()].flags = module[id].flags;
        }
        become(id, Op::CompositeConstruct, ir::Operands(results, type.count));
    }

    OperatorSupport support_;
};

}  // namespace

void expand_operators(ir::Module& module, const OperatorSupport& support) {
    const uint32_t first_added = module.value_count();
    Expander expander(module, support);
    for (const ValueId id : find_instructions(module,
                                              {Op::FUnordLessThan, Op::FUnordLessThanEqual, Op::FUnordGreaterThan,
                                               Op::FUnordGreaterThanEqual, Op::FUnordEqual, Op::FOrdNotEqual,
                                               Op::LogicalAnd, Op::LogicalOr, Op::SRem, Op::FRem, Op::SMod, Op::Select},
                                              module.arena)) {
        expander.expand(id);
    }
    // What is added may need expanding in its turn.
    for (uint32_t index = first_added; index < module.value_count(); ++index) {
        if (module[ValueId(index)].block) {
            expander.expand(ValueId(index));
        }
    }
}

}  // namespace sheen::passes
