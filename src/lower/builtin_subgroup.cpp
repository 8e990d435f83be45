#include "lower/builtin_subgroup.h"

#include "lower/builtin_operands.h"
#include "lower/memory_operands.h"

namespace sheen::lower {
namespace {

using Call = front::BuiltinCallExpression;
using front::Intrinsic;
using spirv::Capability;
using spirv::GroupOperation;
using spirv::Op;

GroupOperation group_operation(Form form, const Call& call) {
    if (form == Form::Reduce) {
        return call.arguments.size() == 2 ? GroupOperation::ClusteredReduce : GroupOperation::Reduce;
    }
    return form == Form::InclusiveScan ? GroupOperation::InclusiveScan : GroupOperation::ExclusiveScan;
}

/// One opcode serves several capabilities, and its operation says which.
void add_group_operation(Context& context, const Call& call, Recipe recipe, OperandList& operands) {
    const GroupOperation operation = group_operation(recipe.form, call);
    if (operation == GroupOperation::ClusteredReduce) {
        context.module.require(Capability::GroupNonUniformClustered);
    } else if (recipe.opcode != Op::GroupNonUniformBallotBitCount) {
        context.module.require(Capability::GroupNonUniformArithmetic);
    }
    operands.add(ir::literal(operation));
}

ir::ValueId lower_per_component(Context& context, const Call& call, ir::Opcode opcode) {
    OperandList operands;
    operands.add_values(context, call.arguments);
    const ir::TypeId scalar = context.types.numeric(call.type->scalar);
    if (call.type->is_scalar()) {
        return context.builder.emit(opcode, scalar, operands.all());
    }
    const ir::ValueId vector = operands[0].value();
    OperandList components;
    for (uint32_t index = 0; index < call.type->rows; ++index) {
        operands[0] = context.builder.extract(vector, index);
        components.add(context.builder.emit(opcode, scalar, operands.all()));
    }
    return context.builder.composite(result_type(context, call), components.all());
}

ir::ValueId lower_ballot(Context& context, const Call& call) {
    const ir::ValueId vote = lower_value(context, *call.arguments[0]);
    const ir::TypeId type = context.types.numeric(ScalarKind::Uint32, 4);
    return pack_ballot(context, context.builder.emit(Op::SubgroupBallotKHR, type, {vote}));
}

}  // namespace

ir::ValueId lower_subgroup_call(Context& context, const Call& call, Recipe recipe) {
    if (recipe.form == Form::Ballot) {
        return lower_ballot(context, call);
    }
    if (recipe.form == Form::PerComponent) {
        return lower_per_component(context, call, recipe.opcode);
    }
    OperandList operands;
    operands.add(scope_operand(context, spirv::Scope::Subgroup));
    if (recipe.form != Form::Subgroup && recipe.form != Form::QuadSwap) {
        add_group_operation(context, call, recipe, operands);
    }
    operands.add_values(context, call.arguments);
    if (recipe.form == Form::QuadSwap) {
        const uint32_t direction =
            static_cast<uint32_t>(call.intrinsic) - static_cast<uint32_t>(Intrinsic::SubgroupQuadSwapHorizontal);
        operands.add(context.builder.uint_constant(direction));
    }
    return context.builder.emit(recipe.opcode, result_type(context, call), operands.all());
}

bool varies_while_running(front::BuiltinVariable builtin, ShaderStage stage) {
    return is_subgroup_variable(builtin) && stage >= ShaderStage::RayGeneration && stage != ShaderStage::AnyHit;
}

ir::ValueId prepare_subgroup_variable(Context& context, const front::Variable& variable) {
    if (variable.name.text.ends_with("ARB")) {
        context.module.require(Capability::SubgroupBallotKHR);
    } else {
        context.module.require(variable.type->is_vector() ? Capability::GroupNonUniformBallot
                                                          : Capability::GroupNonUniform);
    }
    for (const front::Variable* other : context.unit.globals) {
        if (other->qualifiers.builtin == variable.qualifiers.builtin && context.variables[other->index]) {
            return context.variables[other->index];
        }
    }
    return {};
}

ir::ValueId pack_ballot(Context& context, ir::ValueId ballot) {
    constexpr uint8_t first_two[] = {0, 1};
    const ir::ValueId words = context.builder.swizzle(ballot, first_two);
    return context.builder.emit(Op::Bitcast, context.types.numeric(ScalarKind::Uint64), {words});
}

}  // namespace sheen::lower
