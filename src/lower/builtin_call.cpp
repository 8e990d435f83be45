#include "lower/builtin_call.h"

#include "lower/builtin_blend.h"
#include "lower/builtin_helpers.h"
#include "lower/builtin_memory.h"
#include "lower/builtin_operands.h"
#include "lower/builtin_sized.h"
#include "lower/builtin_subgroup.h"
#include "lower/builtin_table.h"
#include "lower/builtin_texture.h"
#include "lower/cooperative.h"
#include "lower/effects.h"
#include "lower/rays.h"
#include "lower/variables.h"

namespace sheen::lower {
namespace {

using Call = front::BuiltinCallExpression;
using spirv::Op;

ir::ValueId lower_plain(Context& context, const Call& call, ir::Opcode opcode) {
    OperandList operands;
    operands.add_values(context, call.arguments);
    return context.builder.emit(opcode, result_type(context, call), operands.all());
}

ir::ValueId lower_splat(Context& context, const Call& call, ir::Opcode opcode) {
    OperandList operands;
    for (const front::Expression* argument : call.arguments) {
        operands.add(context.builder.splat(lower_value(context, *argument), call.type->rows));
    }
    return context.builder.emit(opcode, result_type(context, call), operands.all());
}

ir::ValueId lower_pair(Context& context, const Call& call, ir::Opcode opcode) {
    OperandList operands;
    operands.add_values(context, call.arguments.first(call.arguments.size() - 1));
    const Place second = lower_place(context, *call.arguments.back());
    // The exponent of FrexpStruct has 32 bits, whatever it is stored in.
    const front::Type* written = call.parameter_types.back();
    const bool is_exponent = opcode == spirv::GlslStd450::FrexpStruct;
    const ir::TypeId second_type = lower_type(context, is_exponent ? with_scalar(written, ScalarKind::Int32) : written);
    const ir::TypeId type = context.builder.pair_type(result_type(context, call), second_type);
    const ir::ValueId pair = context.builder.emit(opcode, type, operands.all());
    store(context, second, context.builder.extract(pair, 1));
    return context.builder.extract(pair, 0);
}

void lower_product(Context& context, const Call& call, ir::Opcode opcode) {
    OperandList operands;
    operands.add_values(context, call.arguments.first(2));
    const Place high = lower_place(context, *call.arguments[2]);
    const Place low = lower_place(context, *call.arguments[3]);
    const ir::TypeId half = lower_type(context, call.parameter_types[0]);
    const ir::ValueId pair = context.builder.emit(opcode, context.builder.pair_type(half, half), operands.all());
    store(context, high, context.builder.extract(pair, 1));
    store(context, low, context.builder.extract(pair, 0));
}

ir::ValueId lower_select(Context& context, const Call& call) {
    OperandList values;
    values.add_values(context, call.arguments);
    return context.builder.select(values[2].value(), values[1].value(), values[0].value());
}

ir::ValueId lower_clock(Context& context, const Call& call) {
    const bool is_realtime = call.intrinsic == front::Intrinsic::RealtimeClock;
    const spirv::Scope scope = is_realtime ? spirv::Scope::Device : spirv::Scope::Subgroup;
    const ir::ValueId operand = context.builder.uint_constant(static_cast<uint32_t>(scope));
    return context.builder.emit(Op::ReadClockKHR, result_type(context, call), {operand});
}

/// GLSL 4.40 and later define the noise functions as zero (section 8.15), and drivers do the same for the others.
ir::ValueId lower_zero(Context& context, const Call& call) {
    if (call.arguments[0]->has_side_effects) {
        lower_value(context, *call.arguments[0]);
    }
    return context.builder.zero(result_type(context, call));
}

ir::ValueId lower_per_column(Context& context, const Call& call, ir::Opcode opcode) {
    OperandList operands;
    operands.add(ir::literal(opcode.as_spirv()));
    operands.add_values(context, call.arguments);
    return context.builder.emit(ir::Native::PerColumn, result_type(context, call), operands.all());
}

ir::ValueId lower_mesh_launch(Context& context, const Call& call, ir::Opcode opcode) {
    OperandList operands;
    operands.add_values(context, call.arguments);
    for (const front::Variable* variable : context.unit.globals) {
        if (variable->qualifiers.storage == front::Storage::TaskPayload) {
            operands.add(binding_of(context, *variable));
        }
    }
    return context.builder.emit(opcode, result_type(context, call), operands.all());
}

/// No pointer leads to a swizzle, so the whole vector is interpolated and the result is swizzled.
ir::ValueId interpolate(Context& context, const Call& call, ir::Opcode opcode, const front::Expression& interpolant) {
    if (const auto* swizzle = interpolant.get_if<front::SwizzleExpression>()) {
        const ir::ValueId whole = interpolate(context, call, opcode, *swizzle->base);
        return context.builder.swizzle(whole, {swizzle->components, swizzle->type->rows});
    }
    const ir::TypeId type = lower_type(context, interpolant.type);
    const auto* component = interpolant.get_if<front::IndexExpression>();
    if (component != nullptr && component->base->kind == front::ExpressionKind::Swizzle) {
        const ir::ValueId whole = interpolate(context, call, opcode, *component->base);
        return context.builder.emit(Op::VectorExtractDynamic, type, {whole, lower_value(context, *component->index)});
    }
    context.module.require(spirv::Capability::InterpolationFunction);
    OperandList operands;
    operands.add(lower_pointer(context, interpolant));
    operands.add_values(context, call.arguments.subspan(1));
    return context.builder.emit(opcode, type, operands.all());
}

}  // namespace

ir::ValueId lower_builtin_call(Context& context, const Call& call) {
    const ScalarKind scalar = call.arguments.empty() ? ScalarKind::Float32 : call.parameter_types[0]->scalar;
    const Recipe recipe = recipe_for(call.intrinsic, scalar);
    switch (recipe.form) {
        case Form::Plain:
            return lower_plain(context, call, recipe.opcode);
        case Form::Splat:
            return lower_splat(context, call, recipe.opcode);
        case Form::Pair:
            return lower_pair(context, call, recipe.opcode);
        case Form::Dot:
            return call.parameter_types[0]->is_scalar() ? lower_scalar_dot(context, call)
                                                        : lower_plain(context, call, recipe.opcode);
        case Form::Bits:
            return bit_width(scalar) == 32 ? lower_plain(context, call, recipe.opcode)
                                           : lower_sized_bits(context, call, recipe.opcode);
        case Form::IntegerDot:
            return lower_integer_dot(context, call);
        case Form::Select:
            return lower_select(context, call);
        case Form::PerColumn:
            return lower_per_column(context, call, recipe.opcode);
        case Form::Helper:
            return lower_helper_call(context, call);
        case Form::Blend:
            return lower_blend_call(context, call);
        case Form::Interpolation:
            return interpolate(context, call, recipe.opcode, *call.arguments[0]);
        case Form::MeshLaunch:
            return lower_mesh_launch(context, call, recipe.opcode);
        case Form::Lookup:
            return lower_texture_lookup(context, call);
        case Form::Fetch:
            return lower_texel_fetch(context, call);
        case Form::Gather:
            return lower_texture_gather(context, call);
        case Form::Query:
            return lower_image_query(context, call, recipe.opcode);
        case Form::Clock:
            return lower_clock(context, call);
        case Form::Zero:
            return lower_zero(context, call);
        case Form::ImageLoad:
            return lower_image_load(context, call);
        case Form::Subgroup:
        case Form::Reduce:
        case Form::InclusiveScan:
        case Form::ExclusiveScan:
        case Form::QuadSwap:
        case Form::Ballot:
        case Form::PerComponent:
            return lower_subgroup_call(context, call, recipe);
        case Form::ScopedBarrier:
            lower_scoped_barrier(context, call, recipe.opcode);
            break;
        case Form::Atomic:
            return lower_atomic(context, call, recipe.opcode);
        case Form::RayData:
            return lower_shader_call(context, call, recipe.opcode);
        case Form::RayQuery:
            return lower_intersection_query(context, call, recipe.opcode);
        case Form::Cooperative:
            return lower_cooperative_call(context, call, recipe.opcode);
        case Form::Effect:
            return lower_effect_call(context, call);
        case Form::Product:
            lower_product(context, call, recipe.opcode);
            break;
        case Form::ImageStore:
            lower_image_store(context, call);
            break;
        case Form::Barrier:
            lower_barrier(context, call.intrinsic);
            break;
        case Form::None:
            assert(false);
            break;
    }
    return {};
}

}  // namespace sheen::lower
