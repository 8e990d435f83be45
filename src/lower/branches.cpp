#include "lower/expressions.h"

// The expressions that evaluate only some of their operands: `&&`, `||` and `?:`.

namespace sheen::lower {
namespace {

using front::BinaryOperator;
using front::ExpressionKind;
using ir::Native;

/// How many operations and loads are worth doing needlessly to save a branch.
constexpr int speculation_budget = 6;

bool is_harmless_variable(const front::Variable& variable) {
    // Reading memory that other invocations write could be a race that the source avoids.
    const front::Storage storage = variable.qualifiers.storage;
    return storage != front::Storage::Buffer && storage != front::Storage::Shared &&
           storage != front::Storage::TaskPayload && storage != front::Storage::Output &&
           front::spirv_storage_class(variable.qualifiers) == nullptr;
}

bool is_harmless(const front::Expression& expression, int& budget);

bool is_harmless_binary(const front::BinaryExpression& binary, int& budget) {
    const bool divides = binary.operation == BinaryOperator::Divide || binary.operation == BinaryOperator::Remainder;
    const front::Type* left = binary.left->type;
    return !divides && (left->is_scalar() || left->is_vector()) && is_harmless(*binary.left, budget) &&
           is_harmless(*binary.right, budget);
}

/// Whether an expression is cheap, and safe to evaluate where the source would not.
bool is_harmless(const front::Expression& expression, int& budget) {
    if (expression.constness != front::Constness::Runtime) {
        return true;
    }
    --budget;
    if (budget < 0) {
        return false;
    }
    switch (expression.kind) {
        case ExpressionKind::Variable:
            return is_harmless_variable(*expression.as<front::VariableExpression>().variable);
        case ExpressionKind::Member:
            return is_harmless(*expression.as<front::MemberExpression>().base, budget);
        case ExpressionKind::Swizzle:
            return is_harmless(*expression.as<front::SwizzleExpression>().base, budget);
        case ExpressionKind::Unary:
            // A reference may be null.
            return expression.as<front::UnaryExpression>().operation != front::UnaryOperator::Dereference &&
                   is_harmless(*expression.as<front::UnaryExpression>().operand, budget);
        case ExpressionKind::Binary:
            return is_harmless_binary(expression.as<front::BinaryExpression>(), budget);
        default:
            return false;
    }
}

/// An `If` whose two blocks each leave with a value, or with none.
class Choice {
public:
    Choice(Context& context, ir::ValueId condition)
        : context_(context),
          outer_(context.builder.position),
          if_true_(context.module.add_block()),
          if_false_(context.module.add_block()),
          region_(context.builder.emit(Native::If, {}, {condition, if_true_, if_false_})) {}

    void enter(bool side) {
        context_.builder.position = {side ? if_true_ : if_false_};
    }

    void leave(ir::ValueId value) {
        const ir::Operand operands[] = {region_, value};
        context_.builder.emit(Native::Exit, {}, ir::Operands(operands, value ? 2 : 1));
        type_ = value ? context_.builder.type_of(value) : ir::TypeId();
    }

    ir::ValueId finish() {
        context_.builder.position = outer_;
        return type_ ? context_.builder.emit(Native::Result, type_) : ir::ValueId();
    }

private:
    Context& context_;
    ir::Position outer_;
    ir::BlockId if_true_;
    ir::BlockId if_false_;
    ir::ValueId region_;
    ir::TypeId type_;
};

}  // namespace

ir::ValueId lower_short_circuit(Context& context, const front::BinaryExpression& binary, ir::ValueId left) {
    int budget = speculation_budget;
    if (is_harmless(*binary.right, budget)) {
        return apply_binary(context, binary.operation, left, lower_value(context, *binary.right));
    }
    const bool is_and = binary.operation == BinaryOperator::LogicalAnd;
    Choice choice(context, left);
    choice.enter(is_and);
    choice.leave(lower_value(context, *binary.right));
    choice.enter(!is_and);
    choice.leave(left);
    return choice.finish();
}

ir::ValueId lower_conditional(Context& context, const front::ConditionalExpression& conditional) {
    const ir::ValueId condition = lower_value(context, *conditional.condition);
    int budget = speculation_budget;
    const bool is_selectable = conditional.type->is_scalar() || conditional.type->is_vector();
    if (is_selectable && is_harmless(*conditional.if_true, budget) && is_harmless(*conditional.if_false, budget)) {
        const ir::ValueId if_true = lower_value(context, *conditional.if_true);
        const ir::ValueId if_false = lower_value(context, *conditional.if_false);
        return context.builder.select(condition, if_true, if_false);
    }
    assert(!context.builder.is_global());
    Choice choice(context, condition);
    choice.enter(true);
    choice.leave(lower_value(context, *conditional.if_true));
    choice.enter(false);
    choice.leave(lower_value(context, *conditional.if_false));
    return choice.finish();
}

}  // namespace sheen::lower
