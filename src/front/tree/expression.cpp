#include "front/tree/expression.h"

#include "front/tree/unit.h"

namespace sheen::front {

const Expression* access_base(const Expression* expression) {
    switch (expression->kind) {
        case ExpressionKind::Index:
            return expression->as<IndexExpression>().base;
        case ExpressionKind::Member:
            return expression->as<MemberExpression>().base;
        case ExpressionKind::Swizzle:
            return expression->as<SwizzleExpression>().base;
        case ExpressionKind::Unary: {
            // Swizzles cannot be merged across it, so a marked swizzle is only a value.
            const Expression* marked = operand_of(*expression, UnaryOperator::NonUniform);
            return marked != nullptr && marked->kind != ExpressionKind::Swizzle ? marked : nullptr;
        }
        default:
            return nullptr;
    }
}

Variable* root_variable(const Expression* expression) {
    for (; expression != nullptr; expression = access_base(expression)) {
        if (const auto* root = expression->get_if<VariableExpression>()) {
            return root->variable;
        }
    }
    return nullptr;
}

const Expression* root_reference(const Expression* expression) {
    while (const Expression* base = access_base(expression)) {
        expression = base;
    }
    return operand_of(*expression, UnaryOperator::Dereference);
}

Modifiers access_modifiers(const Expression* expression) {
    Modifiers modifiers;
    for (; expression != nullptr; expression = access_base(expression)) {
        if (const auto* root = expression->get_if<VariableExpression>()) {
            modifiers |= root->variable->qualifiers.modifiers;
        } else if (const auto* selection = expression->get_if<MemberExpression>()) {
            modifiers |= selection->member().qualifiers.modifiers;
        } else if (const Expression* reference = operand_of(*expression, UnaryOperator::Dereference)) {
            // On a variable that holds a reference, memory qualifiers speak of what it refers to.
            const Variable* holder = root_variable(reference);
            if (holder != nullptr && !is_block(holder->type)) {
                modifiers |= holder->qualifiers.modifiers & memory_modifiers;
            }
        }
    }
    return modifiers;
}

}  // namespace sheen::front
