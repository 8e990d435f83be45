// Skia inlines the small functions of a pipeline program, and folds them again with their arguments in place. That
// finds the same errors as any other folding. Runtime effects are judged before anything is inlined.

#include "front/check/expressions.h"
#include "front/check/fold_parts.h"
#include "front/check/nodes.h"
#include "front/sksl/coercion.h"
#include "front/sksl/constants.h"
#include "front/sksl/folding.h"

namespace sheen::front::sksl {
namespace {

/// No more of a function is looked at for each call, which keeps the time linear.
constexpr unsigned most_nodes = 50;

class Refolder {
public:
    Refolder(Context& context, const CallExpression& call) : context_(context), call_(call) {}

    /// The constant that `expression` is in this call, or null. It lies where the argument does that it
    /// comes from, so that errors point to the call.
    const Expression* refold(const Expression& expression) {
        if (visited_ == most_nodes || has_failed_) {
            return nullptr;
        }
        ++visited_;
        const Expression* result = refold_node(expression);
        has_failed_ = has_failed_ || (result != nullptr && result->is_error());
        return result != nullptr && result->kind == ExpressionKind::Constant ? result : nullptr;
    }

    bool has_failed() const {
        return has_failed_;
    }

private:
    const Expression* refold_node(const Expression& expression) {
        switch (expression.kind) {
            case ExpressionKind::Constant:
                return copy(expression, call_.span);
            case ExpressionKind::Variable:
                return argument_for(*expression.as<VariableExpression>().variable);
            case ExpressionKind::Conversion: {
                const Expression* operand = refold(*expression.as<ConversionExpression>().operand);
                return operand != nullptr ? cast(context_, operand, expression.type) : nullptr;
            }
            case ExpressionKind::Unary: {
                const auto& unary = expression.as<UnaryExpression>();
                const Expression* operand = refold(*unary.operand);
                return operand != nullptr ? check_unary(context_, unary.operation, operand, operand->span) : nullptr;
            }
            case ExpressionKind::Binary:
                return refold_binary(expression.as<BinaryExpression>());
            case ExpressionKind::Index:
                return refold_index(expression.as<IndexExpression>());
            case ExpressionKind::Conditional:
                return nullptr;
            default: {
                const Expression* storage[3];
                for (const Expression* operand : operands_of(expression, storage)) {
                    refold(*operand);
                }
                return nullptr;
            }
        }
    }

    const Expression* copy(const Expression& constant, Span span) {
        ConstantExpression* result = make_constant(context_, constant.type, value_of(&constant), span);
        result->has_overflowed = has_overflowed(constant);
        return result;
    }

    const Expression* argument_for(const Variable& variable) {
        for (size_t index = 0; index < call_.arguments.size(); ++index) {
            const Expression& argument = *call_.arguments[index];
            if (call_.function->parameters[index] == &variable && !variable.is_written &&
                argument.kind == ExpressionKind::Constant) {
                return copy(argument, argument.span);
            }
        }
        return nullptr;
    }

    /// What may not be evaluated is left alone.
    const Expression* refold_binary(const BinaryExpression& binary) {
        const Expression* left = refold(*binary.left);
        if (binary.operation == BinaryOperator::LogicalAnd || binary.operation == BinaryOperator::LogicalOr) {
            return nullptr;
        }
        const Expression* right = refold(*binary.right);
        if (left == nullptr || right == nullptr) {
            return nullptr;
        }
        return check_binary(context_, binary.operation, widen_span(left, call_.span), widen_span(right, call_.span),
                            call_.span);
    }

    const Expression* refold_index(const IndexExpression& node) {
        const Expression* base = refold(*node.base);
        const Expression* index = refold(*node.index);
        return index != nullptr ? check_index(context_, base != nullptr ? base : node.base, index, call_.span)
                                : nullptr;
    }

    Context& context_;
    const CallExpression& call_;
    unsigned visited_ = 0;
    bool has_failed_ = false;
};

}  // namespace

bool check_inlined_call(Context& context, const CallExpression& call) {
    const BlockStatement* body = call.function->body;
    if (context.language.is_runtime_effect() || body == nullptr || body->statements.size() != 1 ||
        body->statements[0]->kind != StatementKind::Return) {
        return true;
    }
    const Expression* result = body->statements[0]->as<ReturnStatement>().value;
    if (result == nullptr) {
        return true;
    }
    Refolder refolder(context, call);
    refolder.refold(*result);
    return !refolder.has_failed();
}

}  // namespace sheen::front::sksl
