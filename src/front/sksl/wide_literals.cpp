#include "front/sksl/wide_literals.h"

#include <optional>

#include "base/numbers.h"
#include "front/check/nodes.h"
#include "front/sksl/constants.h"

namespace sheen::front::sksl {
namespace {

double wide_value_of(const Expression* operand) {
    const auto& constant = operand->as<ConstantExpression>();
    return constant.wide_value != nullptr ? *constant.wide_value
                                          : number_of(constant.type, constant.value.components[0]);
}

std::optional<double> compute(const Expression& node) {
    if (const auto* unary = node.get_if<UnaryExpression>()) {
        const double operand = wide_value_of(unary->operand);
        return unary->operation == UnaryOperator::Negate ? -operand : operand;
    }
    const auto* binary = node.get_if<BinaryExpression>();
    if (binary == nullptr) {
        return std::nullopt;
    }
    switch (binary->operation) {
        case BinaryOperator::Add:
            return wide_value_of(binary->left) + wide_value_of(binary->right);
        case BinaryOperator::Subtract:
            return wide_value_of(binary->left) - wide_value_of(binary->right);
        case BinaryOperator::Multiply:
            return wide_value_of(binary->left) * wide_value_of(binary->right);
        case BinaryOperator::Divide:
            return wide_value_of(binary->left) / wide_value_of(binary->right);
        default:
            return std::nullopt;
    }
}

}  // namespace

ConstantExpression* make_wide_literal(Context& context, std::string_view digits, bool is_negative, Span span) {
    const float narrow = parse_float<float>(digits).value;
    const double wide = parse_float<double>(digits).value;
    ConstantExpression* literal =
        make_scalar_constant(context, ScalarKind::Float32, Scalar::from_float(is_negative ? -narrow : narrow), span);
    literal->type = with_flavor(literal->type, Flavor::Literal);
    literal->wide_value = context.arena.make(is_negative ? -wide : wide);
    return literal;
}

const double* fold_wide_value(Context& context, const Expression& node) {
    if (context.language.is_runtime_effect() || node.type != numeric_type(ScalarKind::Float32, 1, 1, Flavor::Literal)) {
        return nullptr;
    }
    const std::optional<double> value = compute(node);
    return value ? context.arena.make(*value) : nullptr;
}

}  // namespace sheen::front::sksl
