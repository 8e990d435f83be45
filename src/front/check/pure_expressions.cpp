#include "front/check/pure_expressions.h"

namespace sheen::front {
namespace {

class ForeignPartFinder {
public:
    ForeignPartFinder(const Context& context, const PureOperations& operations)
        : context_(context), operations_(operations) {}

    const Expression* find(const Expression& expression) const {
        switch (expression.kind) {
            case ExpressionKind::Error:
            case ExpressionKind::Constant:
                return nullptr;
            case ExpressionKind::Variable:
                return operations_.is_allowed(context_, *expression.as<VariableExpression>().variable) ? nullptr
                                                                                                       : &expression;
            case ExpressionKind::Unary:
                return find(*expression.as<UnaryExpression>().operand);
            case ExpressionKind::Binary:
                return find_in_chain(expression);
            case ExpressionKind::Conditional: {
                const auto& choice = expression.as<ConditionalExpression>();
                const Expression* const parts[] = {choice.condition, choice.if_true, choice.if_false};
                return find_among(parts);
            }
            case ExpressionKind::Conversion:
                return find(*expression.as<ConversionExpression>().operand);
            case ExpressionKind::Constructor:
                return find_among(expression.as<ConstructorExpression>().arguments);
            case ExpressionKind::Index: {
                const auto& element = expression.as<IndexExpression>();
                const Expression* const parts[] = {element.base, element.index};
                return find_among(parts);
            }
            case ExpressionKind::Member:
            case ExpressionKind::Swizzle:
                return find(*access_base(&expression));
            case ExpressionKind::BuiltinCall:
                return operations_.allows_builtin_calls ? find_among(expression.as<BuiltinCallExpression>().arguments)
                                                        : &expression;
            default:
                return &expression;
        }
    }

private:
    const Expression* find_among(Expressions parts) const {
        for (const Expression* part : parts) {
            // A sampler can only be the argument of a texture look-up.
            if (const Expression* found = part->type->is_opaque() ? part : find(*part)) {
                return found;
            }
        }
        return nullptr;
    }

    const Expression* find_in_chain(const Expression& chain) const {
        const Expression* leftmost = nullptr;
        const Expression* rest = &chain;
        while (const auto* link = rest->get_if<BinaryExpression>()) {
            if (link->operation == BinaryOperator::Comma && !operations_.allows_sequences) {
                return link;
            }
            const Expression* found = find(*link->right);
            leftmost = found != nullptr ? found : leftmost;
            rest = link->left;
        }
        const Expression* found = find(*rest);
        return found != nullptr ? found : leftmost;
    }

    const Context& context_;
    const PureOperations& operations_;
};

}  // namespace

const Expression* find_foreign_part(const Context& context, const Expression& expression,
                                    const PureOperations& operations) {
    return ForeignPartFinder(context, operations).find(expression);
}

}  // namespace sheen::front
