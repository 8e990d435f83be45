#include "front/check/cooperative_operators.h"

#include "front/builtins/intrinsic.h"
#include "front/check/conversions.h"
#include "front/check/nodes.h"
#include "front/check/parameterized_types.h"

namespace sheen::front {
namespace {

constexpr diag::Error invalid_cooperative_constructor{"invalid-cooperative-constructor",
                                                      "cannot make '{}' from '{}': {}"};

/// Specialized sizes are compared by their defaults, and the host must keep them equal.
std::string_view obstacle_to_conversion(const MatrixShape& from, const MatrixShape& to) {
    if (from.scope.value != to.scope.value) {
        return "their scopes differ";
    }
    if (from.rows.value != to.rows.value || from.columns.value != to.columns.value) {
        return "their sizes differ";
    }
    return from.use.value == to.use.value || from.may_be(MatrixUse::Accumulator)
               ? ""
               : "only an accumulator can change its use";
}

std::string_view obstacle_to_construction(const Type* type, Expressions arguments) {
    const Type* from = arguments[0]->type;
    if (arguments.size() > 1 || (!from->is_scalar() && !from->is_cooperative_matrix())) {
        return "it takes one scalar or one cooperative matrix";
    }
    if (from != type && (!type->element->is_scalar() || (!from->is_scalar() && !from->element->is_scalar()))) {
        return "the language has no conversion for these components";
    }
    return from->is_scalar() ? "" : obstacle_to_conversion(shape_of(from), shape_of(type));
}

}  // namespace

bool has_cooperative_arithmetic(const Type* type) {
    return type->is_cooperative_matrix() && type->element->is_scalar() && type->scalar != ScalarKind::BFloat16;
}

OperandFit fit_cooperative_operands(BinaryOperator operation, const Type* left, const Type* right) {
    const Type* matrix = left->is_cooperative_matrix() ? left : right;
    const Type* other = left->is_cooperative_matrix() ? right : left;
    if (!has_cooperative_arithmetic(matrix)) {
        return {.problem = "these components have no arithmetic"};
    }
    if (other == matrix || (operation == BinaryOperator::Multiply && other == matrix->element)) {
        return {.result = matrix, .left = left, .right = right};
    }
    if (!other->is_scalar()) {
        return {.problem = "it works on each component, so both need the same type"};
    }
    return {.problem = operation == BinaryOperator::Multiply ? "the scalar must have the components' type"
                                                             : "only '*' takes a cooperative matrix and a scalar"};
}

const Expression* construct_cooperative_matrix(Context& context, const Type* type, Expressions arguments, Span span) {
    const Expression* argument = arguments[0];
    if (const std::string_view obstacle = obstacle_to_construction(type, arguments); !obstacle.empty()) {
        context.report(invalid_cooperative_constructor, span, context.spell(type), context.spell(argument->type),
                       obstacle);
        return make_error(context, span);
    }
    auto* node = make_node<ConstructorExpression>(context, type, span);
    if (argument->type->is_scalar()) {
        argument = convert_components(context, argument, type->scalar);
    } else {
        node->constness = Constness::Runtime;
        if (shape_of(argument->type).use.value != shape_of(type).use.value) {
            context.require(cooperative_matrix2_gate, span, "a change of a cooperative matrix's use");
        }
    }
    if (argument->is_error()) {
        return make_error(context, span);
    }
    node->arguments = context.arena.copy(Expressions(&argument, 1));
    add_operand(*node, *argument);
    return finish_node(context, node);
}

const Expression* make_cooperative_length(Context& context, const Expression* matrix, Span span) {
    auto* call = make_node<BuiltinCallExpression>(context, numeric_type(ScalarKind::Int32), span);
    call->intrinsic = Intrinsic::CoopMatLength;
    call->arguments = context.arena.copy(Expressions(&matrix, 1));
    call->parameter_types = {&matrix->type, 1};
    call->constness = Constness::Runtime;
    call->precision = Precision::High;
    add_operand(*call, *matrix);
    return finish_node(context, call);
}

}  // namespace sheen::front
