#include "front/check/operand_rules.h"

#include "front/check/conversions.h"
#include "front/check/cooperative_operators.h"
#include "front/sksl/expressions.h"

namespace sheen::front {
namespace {

constexpr diag::Error invalid_operands{"invalid-operands", "'{}' cannot combine '{}' and '{}': {}"};

constexpr OperandFit misfit(std::string_view problem) {
    return {.problem = problem};
}

bool is_number(const Type* type) {
    return type->has_components() && type->scalar != ScalarKind::Bool;
}

bool is_integral(const Type* type) {
    return type->has_components() && is_integer(type->scalar);
}

OperandFit match_sksl_components(const Language& language, const Type* left, const Type* right) {
    const Type* component = sksl::common_type(language, with_shape(left, 1), with_shape(right, 1));
    if (component == nullptr) {
        return misfit("neither converts to the other implicitly");
    }
    return {.left = with_shape(component, left->rows, left->columns),
            .right = with_shape(component, right->rows, right->columns)};
}

/// Converts one side to the other's kind of component. The result is left open.
OperandFit match_components(const Language& language, const Type* left, const Type* right) {
    if (language.is_sksl()) {
        return match_sksl_components(language, left, right);
    }
    if (left->scalar == right->scalar) {
        return {.left = left, .right = right};
    }
    if (converts_implicitly(language, right->scalar, left->scalar)) {
        return {.left = left, .right = with_scalar(right, left->scalar)};
    }
    if (converts_implicitly(language, left->scalar, right->scalar)) {
        return {.left = with_scalar(left, right->scalar), .right = right};
    }
    if (!language.is_es() && language.version < 120) {
        return misfit("GLSL 1.10 has no implicit conversions");
    }
    return misfit(language.is_es() ? "ESSL has no implicit conversions" : "neither converts to the other implicitly");
}

const Type* product_type(const Type* left, const Type* right) {
    if (left->is_vector()) {
        return left->rows == right->rows ? with_shape(left, right->columns) : nullptr;
    }
    return left->columns == right->rows ? with_shape(left, left->rows, right->columns) : nullptr;
}

OperandFit fit_arithmetic(const Language& language, bool is_product, const Type* left, const Type* right) {
    OperandFit fit = match_components(language, left, right);
    if (fit.left == nullptr) {
        return fit;
    }
    if (left->is_scalar() || right->is_scalar()) {
        fit.result = left->is_scalar() ? fit.right : fit.left;
    } else if (is_product && (left->is_matrix() || right->is_matrix())) {
        fit.result = product_type(fit.left, fit.right);
        fit.problem = "the left side needs as many columns as the right side has rows";
    } else {
        fit.result = fit.left == fit.right ? fit.left : nullptr;
        fit.problem = "their sizes differ";
    }
    return fit;
}

OperandFit fit_shift(const Language& language, const Type* left, const Type* right) {
    if (!is_integral(left) || !is_integral(right)) {
        return misfit("it takes integers");
    }
    if (language.is_sksl()) {
        return fit_arithmetic(language, false, left, right);
    }
    if (!right->is_scalar() && left->rows != right->rows) {
        return misfit("the amount must be a scalar, or a vector as long as the left side");
    }
    return {.result = left, .left = left, .right = right};
}

OperandFit fit_ordering(const Language& language, const Type* left, const Type* right) {
    if (!is_number(left) || !is_number(right)) {
        return misfit("it takes numbers");
    }
    if (!left->is_scalar() || !right->is_scalar()) {
        return misfit("it takes scalars; lessThan() and its kin compare vectors");
    }
    OperandFit fit = match_components(language, left, right);
    fit.result = fit.left != nullptr ? numeric_type(ScalarKind::Bool) : nullptr;
    return fit;
}

OperandFit fit_equality(const Language& language, const Type* left, const Type* right) {
    if (left->is_void() || right->is_void()) {
        return misfit("'void' is not a value");
    }
    if (!left->has_components() && contents_of(left).has(Content::Parameterized)) {
        return misfit("cooperative matrices, tensor layouts and tensor views cannot be compared");
    }
    OperandFit fit = {.left = left, .right = right};
    if (left->has_components() && right->has_components()) {
        fit = match_components(language, left, right);
    } else if (const Type* common = language.is_sksl() ? sksl::common_type(language, left, right) : nullptr) {
        fit = {.left = common, .right = common};
    }
    if (fit.left != nullptr) {
        fit.result = same_type(fit.left, fit.right) ? numeric_type(ScalarKind::Bool) : nullptr;
        fit.problem = "it compares values of one type";
    }
    return fit;
}

OperandFit fit_logical(const Type* left, const Type* right) {
    const Type* truth = numeric_type(ScalarKind::Bool);
    if (left != truth || right != truth) {
        return misfit("it takes one 'bool' on each side");
    }
    return {.result = truth, .left = truth, .right = truth};
}

}  // namespace

OperandFit fit_operands(const Language& language, BinaryOperator operation, const Type* left, const Type* right) {
    switch (operation) {
        case BinaryOperator::Add:
        case BinaryOperator::Subtract:
        case BinaryOperator::Multiply:
        case BinaryOperator::Divide:
            if (left->is_cooperative_matrix() || right->is_cooperative_matrix()) {
                return fit_cooperative_operands(operation, left, right);
            }
            if (!is_number(left) || !is_number(right)) {
                return misfit("it takes numbers");
            }
            return fit_arithmetic(language, operation == BinaryOperator::Multiply, left, right);
        case BinaryOperator::Remainder:
        case BinaryOperator::BitwiseAnd:
        case BinaryOperator::BitwiseOr:
        case BinaryOperator::BitwiseXor:
            if (!is_integral(left) || !is_integral(right)) {
                const bool is_remainder = operation == BinaryOperator::Remainder;
                return misfit(is_remainder ? "it takes integers; mod() takes floats" : "it takes integers");
            }
            return fit_arithmetic(language, false, left, right);
        case BinaryOperator::ShiftLeft:
        case BinaryOperator::ShiftRight:
            return fit_shift(language, left, right);
        case BinaryOperator::Less:
        case BinaryOperator::Greater:
        case BinaryOperator::LessEqual:
        case BinaryOperator::GreaterEqual:
            return fit_ordering(language, left, right);
        case BinaryOperator::Equal:
        case BinaryOperator::NotEqual:
            return fit_equality(language, left, right);
        default:
            return fit_logical(left, right);
    }
}

const Expression* widen_bfloat(Context& context, const Expression* operand, const Expression& other) {
    const bool widens = operand->type->scalar == ScalarKind::BFloat16 && operand->type->has_components() &&
                        other.type->has_components() &&
                        converts_implicitly(context.language, ScalarKind::BFloat16, other.type->scalar);
    return widens ? convert_components(context, operand, other.type->scalar) : operand;
}

bool require_operator(Context& context, BinaryOperator operation, Span sign) {
    const bool takes_integers = operation >= BinaryOperator::Remainder && operation <= BinaryOperator::BitwiseXor;
    if (context.language.is_sksl()) {
        return !takes_integers || sksl::require_integer_operator(context, spell(operation), sign);
    }
    return !takes_integers || context.allows(integer_operators) ||
           context.require(integer_operators, sign, diag::format_text(context.arena, "'{}'", spell(operation)));
}

void report_misfit(Context& context, const OperandFit& fit, std::string_view spelling, const Expression& left,
                   const Expression& right, Span sign) {
    context.report(invalid_operands, sign, spelling, context.spell(left.type), context.spell(right.type), fit.problem)
        .highlight(left.span)
        .highlight(right.span);
}

}  // namespace sheen::front
