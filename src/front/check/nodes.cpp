#include "front/check/nodes.h"

#include "front/check/fold.h"
#include "front/check/version_rules.h"
#include "front/sksl/folding.h"

namespace sheen::front {
namespace {

constexpr diag::Error expression_too_deep{
    "expression-too-deep", "this expression has more than {} levels, which is the limit 'expression_depth'"};

/// Only the device knows how such a matrix is spread over the invocations.
bool computes_on_cooperative_matrix(const Expression& node) {
    if (const auto* index = node.get_if<IndexExpression>()) {
        return index->base->type->is_cooperative_matrix();
    }
    return node.type->is_cooperative_matrix() &&
           (node.kind == ExpressionKind::Unary || node.kind == ExpressionKind::Binary);
}

bool is_left_to_run_time(const Context& context, const Expression& node) {
    return node.kind == ExpressionKind::BuiltinCall ? !builtin_calls_are_constant(context.language)
                                                    : computes_on_cooperative_matrix(node);
}

}  // namespace

const Expression* finish_node(Context& context, Expression* node) {
    if (context.language.is_sksl() && node->kind != ExpressionKind::BuiltinCall) {
        if (const Expression* folded = sksl::fold_node(context, *node)) {
            return folded;
        }
    }
    if (node->constness != Constness::Runtime && is_left_to_run_time(context, *node)) {
        node->constness = Constness::Runtime;
    }
    if (node->constness == Constness::Constant) {
        if (const std::optional<Constant> value = fold(context, *node)) {
            ConstantExpression* constant = make_constant(context, node->type, *value, node->span);
            constant->precision = node->precision;
            return constant;
        }
        node->constness = Constness::Runtime;
    } else if (node->constness == Constness::Specialization && !is_specialization_operation(*node)) {
        node->constness = Constness::Runtime;
    }
    if (node->depth > context.safety_limits.expression_depth) {
        context.report(expression_too_deep, node->span, context.safety_limits.expression_depth);
        return make_error(context, node->span);
    }
    context.arena.note_depth(node->depth);
    return node;
}

const Expression* make_error(Context& context, Span span) {
    return context.arena.make(Expression{.span = span, .type = error_type()});
}

ConstantExpression* make_constant(Context& context, const Type* type, Constant value, Span span) {
    auto* constant = make_node<ConstantExpression>(context, type, span);
    constant->value = value;
    return constant;
}

ConstantExpression* make_scalar_constant(Context& context, ScalarKind kind, Scalar value, Span span) {
    return make_constant(context, numeric_type(kind), {.components = {context.arena.make(value), 1}}, span);
}

std::optional<int64_t> integer_value(const Expression* expression) {
    const auto* constant = expression->get_if<ConstantExpression>();
    if (constant == nullptr || !constant->type->is_scalar() || !is_integer(constant->type->scalar)) {
        return std::nullopt;
    }
    const int64_t value = constant->value.components[0].as_signed();
    return value < 0 && is_unsigned_integer(constant->type->scalar) ? INT64_MAX : value;
}

}  // namespace sheen::front
