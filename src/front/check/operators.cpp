// Operators that only read their operands.

#include "front/check/access.h"
#include "front/check/conversions.h"
#include "front/check/cooperative_operators.h"
#include "front/check/expressions.h"
#include "front/check/narrow_types.h"
#include "front/check/nodes.h"
#include "front/check/operand_rules.h"
#include "front/check/references.h"
#include "front/check/version_rules.h"
#include "front/sksl/coercion.h"
#include "front/sksl/expressions.h"
#include "front/webgl/restrictions.h"

namespace sheen::front {
namespace {

constexpr diag::Error invalid_operand{"invalid-operand", "'{}' takes {}, not '{}'"};
constexpr diag::Error condition_not_bool{"condition-not-bool", "the condition of {} must be a 'bool', not '{}'"};
constexpr diag::Error branches_differ{"branches-differ", "the two results of '?:' have the types '{}' and '{}'"};
constexpr diag::Error not_a_whole_value{"not-a-whole-value", "cannot {} '{}', which {}"};

constexpr Gate array_values_gate = since(120, 300);
constexpr Gate array_holders_gate = since(110, 300);

/// What the operator takes, if `type` is not that.
std::string_view unmet_demand(UnaryOperator operation, const Type* type) {
    if (type->is_cooperative_matrix() && (operation == UnaryOperator::Plus || operation == UnaryOperator::Negate)) {
        return has_cooperative_arithmetic(type) ? "" : "components that have arithmetic";
    }
    switch (operation) {
        case UnaryOperator::LogicalNot:
            return type == numeric_type(ScalarKind::Bool) ? "" : "one 'bool'";
        case UnaryOperator::BitwiseNot:
            return type->has_components() && is_integer(type->scalar) ? "" : "integers";
        default:
            return type->has_components() && type->scalar != ScalarKind::Bool ? "" : "numbers";
    }
}

Precision result_precision(BinaryOperator operation, const Type* type, const Expression& left,
                           const Expression& right) {
    if (operation == BinaryOperator::Comma) {
        return right.precision;
    }
    if (type->scalar == ScalarKind::Bool || type->is_cooperative_matrix()) {
        return Precision::None;
    }
    const bool is_shift = operation == BinaryOperator::ShiftLeft || operation == BinaryOperator::ShiftRight;
    return is_shift ? left.precision : higher(left.precision, right.precision);
}

const Expression* make_binary(Context& context, BinaryOperator operation, const Type* type, const Expression* left,
                              const Expression* right) {
    const Span span = join(left->span, right->span);
    if (left->is_error() || right->is_error()) {
        return make_error(context, span);
    }
    auto* node = make_node<BinaryExpression>(context, type, span);
    node->operation = operation;
    node->left = left;
    node->right = right;
    node->precision = result_precision(operation, type, *left, *right);
    add_operand(*node, *left);
    if (left->kind == ExpressionKind::Binary) {
        node->depth = left->depth;
    }
    add_operand(*node, *right);
    return finish_node(context, node);
}

const Expression* converted(Context& context, const Expression* operand, const Type* type) {
    return operand->type == type ? operand : try_convert(context, operand, type);
}

std::string_view obstacle_to_whole_use(const Type* type) {
    const Contents contents = contents_of(type);
    if (contents.has(Content::Opaque)) {
        return type->is_opaque() ? "is an opaque type" : "holds an opaque type";
    }
    if (contents.has(Content::AtomicUint)) {
        return "only the atomic functions can read and write";
    }
    if (contents.has(Content::UnsizedArray)) {
        return "has no declared size";
    }
    if (contents.has(Content::SpecializedArray)) {
        return "is sized by a specialization constant";
    }
    return is_block(type) ? "is a block" : "";
}

const Expression* check_sequence(Context& context, const Expression* left, const Expression* right) {
    const Span span = join(left->span, right->span);
    if (context.language.is_sksl()) {
        if (!sksl::check_passed_operand(context, *left, ",") || !sksl::check_passed_operand(context, *right, ",")) {
            return make_error(context, span);
        }
        right = sksl::settle_last_operand(context, *left, right);
        return make_binary(context, BinaryOperator::Comma, right->type, left, right);
    }
    if (!check_whole_value(context, right, "end a ',' with")) {
        return make_error(context, span);
    }
    if (context.language.is_webgl() &&
        !(check_webgl_operand(context, *left, ",") && check_webgl_operand(context, *right, ","))) {
        return make_error(context, span);
    }
    if (left->constness == Constness::Constant && right->constness == Constness::Constant &&
        sequences_are_constant(context.language)) {
        ConstantExpression* last = make_constant(context, right->type, right->as<ConstantExpression>().value, span);
        last->precision = right->precision;
        return last;
    }
    return make_binary(context, BinaryOperator::Comma, right->type, left, right);
}

bool require_complement(Context& context, Span span) {
    return context.language.is_sksl() ? sksl::require_integer_operator(context, "~", span)
                                      : context.require(integer_operators, span, "'~'");
}

/// The type of a `?:` with results of these types, or null if they do not fit.
const Type* common_type(const Language& language, const Type* if_true, const Type* if_false) {
    if (language.is_sksl()) {
        return sksl::common_type(language, if_true, if_false);
    }
    if (converts_implicitly(language, if_false, if_true)) {
        return if_true;
    }
    return converts_implicitly(language, if_true, if_false) ? if_false : nullptr;
}

}  // namespace

bool require_array_values(Context& context, const Type* type, Span span) {
    if (context.language.is_sksl()) {
        return sksl::require_array_values(context, type, span);
    }
    if (type->is_array()) {
        return context.require(array_values_gate, span, "an array as a whole value");
    }
    return !contents_of(type).has(Content::Array) ||
           context.require(array_holders_gate, span, "a struct with an array as a whole value");
}

bool check_whole_value(Context& context, const Expression* value, std::string_view action) {
    if (value->type->has_components()) {
        return true;
    }
    const std::string_view obstacle = obstacle_to_whole_use(value->type);
    if (!obstacle.empty()) {
        context.report(not_a_whole_value, value->span, action, context.spell(value->type), obstacle);
    }
    return obstacle.empty() && check_not_storage_only(context, value->type, value->span, "a whole");
}

const Expression* check_unary(Context& context, UnaryOperator operation, const Expression* operand, Span span) {
    if (operand->is_error() || !check_read(context, operand) || !check_computable(context, *operand)) {
        return make_error(context, span);
    }
    if (operation == UnaryOperator::BitwiseNot && !require_complement(context, span)) {
        return make_error(context, span);
    }
    if (const std::string_view demand = unmet_demand(operation, operand->type); !demand.empty()) {
        const diag::Report report =
            context.report(invalid_operand, span, spell(operation), demand, context.spell(operand->type));
        if (operand->type->is_vector() && operand->type->scalar == ScalarKind::Bool) {
            report.note({}, "not() inverts each component of a vector");
        }
        return make_error(context, span);
    }
    if (context.language.is_sksl()) {
        operand = operation == UnaryOperator::BitwiseNot ? sksl::settle_integer(context, operand) : operand;
        if (operation == UnaryOperator::Plus || operand->is_error()) {
            return sksl::widen_span(operand, span);
        }
    }
    auto* node = make_node<UnaryExpression>(context, operand->type, span);
    node->operation = operation;
    node->operand = operand;
    node->precision = operand->precision;
    add_operand(*node, *operand);
    return finish_node(context, node);
}

const Expression* check_binary(Context& context, BinaryOperator operation, const Expression* left,
                               const Expression* right, Span sign) {
    const bool left_is_readable = check_read(context, left);
    const bool right_is_readable = check_read(context, right);
    const Span span = join(left->span, right->span);
    if (left->is_error() || right->is_error() || !left_is_readable || !right_is_readable ||
        !require_operator(context, operation, sign)) {
        return make_error(context, span);
    }
    if (operation == BinaryOperator::Comma) {
        return check_sequence(context, left, right);
    }
    left = widen_bfloat(context, left, *right);
    right = widen_bfloat(context, right, *left);
    if (!check_computable(context, *left) || !check_computable(context, *right)) {
        return make_error(context, span);
    }
    if (left->type->is_reference() || right->type->is_reference()) {
        const Type* type = fit_reference_operands(context, operation, spell(operation), left, right, sign);
        return type != nullptr ? make_binary(context, operation, type, left, right) : make_error(context, span);
    }
    const OperandFit fit = fit_operands(context.language, operation, left->type, right->type);
    if (fit.result == nullptr) {
        report_misfit(context, fit, spell(operation), *left, *right, sign);
        return make_error(context, span);
    }
    if (innermost_element(left->type)->kind == TypeKind::Spirv) {
        context.report(not_a_whole_value, left->span, "compare", context.spell(left->type), "has no operators");
        return make_error(context, span);
    }
    if (!left->type->has_components() &&
        (!check_whole_value(context, left, "compare") || !require_array_values(context, left->type, sign))) {
        return make_error(context, span);
    }
    if (!left->type->has_components() && contents_of(left->type).has(Content::Reference)) {
        context.report(not_a_whole_value, left->span, "compare", context.spell(left->type), "holds a reference");
        return make_error(context, span);
    }
    left = converted(context, left, fit.left);
    right = converted(context, right, fit.right);
    return make_binary(context, operation, fit.result, left, right);
}

const Expression* check_condition(Context& context, const Expression* condition, std::string_view subject) {
    if (condition->is_error() || !check_read(context, condition)) {
        return make_error(context, condition->span);
    }
    const Type* type = condition->type;
    if (type == numeric_type(ScalarKind::Bool)) {
        return condition;
    }
    const diag::Report report = context.report(condition_not_bool, condition->span, subject, context.spell(type));
    if (type->is_vector() && type->scalar == ScalarKind::Bool) {
        report.note({}, "any() and all() turn a vector into one 'bool'");
    } else if (condition->kind == ExpressionKind::Assignment) {
        report.note({}, "'==' compares; '=' assigns");
    }
    return make_error(context, condition->span);
}

const Expression* check_conditional(Context& context, const Expression* condition, const Expression* if_true,
                                    const Expression* if_false, Span sign) {
    const Span span = join(condition->span, if_false->span);
    condition = check_condition(context, condition, "'?:'");
    if (if_true->is_error() || if_false->is_error() || !check_read(context, if_true) ||
        !check_read(context, if_false)) {
        return make_error(context, span);
    }
    const Type* type = common_type(context.language, if_true->type, if_false->type);
    if (type == nullptr) {
        context.report(branches_differ, sign, context.spell(if_true->type), context.spell(if_false->type))
            .highlight(if_true->span)
            .highlight(if_false->span);
        return make_error(context, span);
    }
    if (context.language.is_sksl() && !sksl::check_passed_operand(context, *if_true, "?:")) {
        return make_error(context, span);
    }
    if (condition->is_error() || !check_whole_value(context, if_true, "use '?:' to select") ||
        !require_array_values(context, if_true->type, sign)) {
        return make_error(context, span);
    }
    if (context.language.is_webgl() && !check_webgl_operand(context, *if_true, "?:")) {
        return make_error(context, span);
    }
    auto* node = make_node<ConditionalExpression>(context, type, span);
    node->condition = condition;
    node->if_true = converted(context, if_true, node->type);
    node->if_false = converted(context, if_false, node->type);
    if (node->if_true->is_error() || node->if_false->is_error()) {
        return make_error(context, span);
    }
    node->precision = higher(if_true->precision, if_false->precision);
    add_operand(*node, *condition);
    add_operand(*node, *node->if_true);
    add_operand(*node, *node->if_false);
    return finish_node(context, node);
}

}  // namespace sheen::front
