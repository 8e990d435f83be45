#include "front/check/builtin_calls.h"

#include "front/check/access.h"
#include "front/check/builtin_call_rules.h"
#include "front/check/call_arguments.h"
#include "front/check/conversions.h"
#include "front/check/expressions.h"
#include "front/check/narrow_types.h"
#include "front/check/nodes.h"
#include "front/check/rays.h"
#include "front/interface/builtin_variables.h"
#include "front/interface/mesh.h"
#include "front/sksl/calls.h"

namespace sheen::front {
namespace {

const Expression* pass_to_builtin(Context& context, const Expression* argument, const Type* type, Direction direction) {
    if (argument->type->has_components() &&
        !check_narrow_use(context, argument->type, argument->span, "a built-in function on")) {
        return make_error(context, argument->span);
    }
    const bool reads_write_only =
        direction != Direction::Out && !type->is_opaque() && access_modifiers(argument).has(Modifier::WriteOnly);
    if (reads_write_only && !check_tolerated_read(context, argument)) {
        return make_error(context, argument->span);
    }
    return pass_argument(context, argument, type, direction);
}

/// See signature_notation.h on the parameters that name memory.
Direction passing_direction(const Parameter& parameter) {
    if (parameter.direction != Direction::InOut || parameter.is_read_only == parameter.is_write_only) {
        return parameter.direction;
    }
    return parameter.is_read_only ? Direction::In : Direction::Out;
}

/// GLSL 4.60, the introduction to chapter 8.
Precision result_precision(const Context& context, const Signature& signature, const BuiltinCallExpression& call) {
    const ScalarKind scalar = call.type->scalar;
    if (!call.type->has_components() || !takes_precision(scalar)) {
        return Precision::None;
    }
    if (signature.result_precision != Precision::None) {
        // Only ESSL's prototypes have results below `highp`.
        return context.language.is_es() ? signature.result_precision : Precision::High;
    }
    const std::span<const Parameter> parameters = parameters_of(signature);
    Precision precision = Precision::None;
    for (size_t index = 0; index < call.arguments.size(); ++index) {
        const Parameter& parameter = parameters[index];
        if (parameter.affects_precision) {
            const bool is_fixed = parameter.precision != Precision::None;
            precision = higher(precision, is_fixed ? parameter.precision : call.arguments[index]->precision);
        }
    }
    return precision;
}

/// `ftransform()` reads two built-ins that the source need not name.
const Expression* make_fixed_transform(Context& context, const Type* result, Span span) {
    auto* call = make_node<BuiltinCallExpression>(context, result, span);
    const std::span<const Expression*> operands = context.arena.make_array<const Expression*>(2);
    const std::span<const Type*> types = context.arena.make_array<const Type*>(2);
    operands[0] = check_name(context, make_identifier(context, "gl_ModelViewProjectionMatrix", span));
    operands[1] = check_name(context, make_identifier(context, "gl_Vertex", span));
    for (size_t index = 0; index < operands.size(); ++index) {
        if (operands[index]->is_error()) {
            return make_error(context, span);
        }
        note_use(operands[index]);
        add_operand(*call, *operands[index]);
        types[index] = operands[index]->type;
    }
    call->intrinsic = Intrinsic::FixedTransform;
    call->arguments = operands;
    call->parameter_types = types;
    return call;
}

}  // namespace

const Expression* make_builtin_call(Context& context, const Identifier& name, const Overload& overload,
                                    Expressions arguments, Span span) {
    const Signature& signature = *overload.signature;
    if (!signature.gate().is_core_in(context.language)) {
        // The gate is open, but perhaps through an extension that is to be warned of.
        context.require(signature.gate(), name.span, diag::format_text(context.arena, "'{}'", name.text));
    }
    if (!check_builtin_rules(context, name, signature, arguments)) {
        abandon_arguments(arguments);
        return make_error(context, span);
    }

    const Type* result = instantiate(context.arena, signature.result, overload.binding);
    if (signature.intrinsic == Intrinsic::FixedTransform) {
        return make_fixed_transform(context, result, span);
    }
    auto* call = make_node<BuiltinCallExpression>(context, result, span);
    const std::span<const Parameter> parameters = parameters_of(signature);
    const std::span<const Expression*> passed = context.arena.copy(arguments);
    const std::span<const Type*> types = context.arena.make_array<const Type*>(passed.size());
    bool is_poisoned = false;
    for (size_t index = 0; index < passed.size(); ++index) {
        types[index] = instantiate(context.arena, parameters[index].type, overload.binding);
        passed[index] = pass_to_builtin(context, passed[index], types[index], passing_direction(parameters[index]));
        is_poisoned = is_poisoned || passed[index]->is_error();
        add_operand(*call, *passed[index]);
    }
    if (is_poisoned ||
        (is_ray_function(signature.intrinsic) && !resolve_ray_arguments(context, signature.intrinsic, passed, types))) {
        return make_error(context, span);
    }
    call->intrinsic = signature.intrinsic;
    call->arguments = passed;
    call->parameter_types = types;
    call->precision = result_precision(context, signature, *call);
    if (signature.has_side_effects) {
        call->has_side_effects = true;
        call->constness = Constness::Runtime;
        if (signature.intrinsic == Intrinsic::EmitMeshTasks) {
            note_mesh_launch(context, *call);
        }
    }
    if (context.language.is_sksl()) {
        return sksl::finish_builtin_call(context, call);
    }

    return finish_node(context, call);
}

}  // namespace sheen::front
