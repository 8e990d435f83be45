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

Modifiers access_modifiers(const Expression* expression) {
    Modifiers modifiers;
    for (; expression != nullptr; expression = access_base(expression)) {
        if (const auto* root = expression->get_if<VariableExpression>()) {
            modifiers |= root->variable->qualifiers.modifiers;
        } else if (const auto* selection = expression->get_if<MemberExpression>()) {
            modifiers |= selection->member().qualifiers.modifiers;
        }
    }
    return modifiers;
}

}  // namespace sheen::front
