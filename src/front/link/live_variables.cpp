#include "front/link/live_variables.h"

namespace sheen::front {
namespace {

/// Walks with lists of what is left to see, since the order does not matter and the tree may be deep.
class LiveVariableFinder {
public:
    LiveVariableFinder(Arena& arena, const Unit& unit)
        : arena_(arena), live_(arena.make_array<bool>(unit.variable_count)) {}

    void add(const Expression* expression) {
        if (expression != nullptr) {
            expressions_.push_back(arena_, expression);
        }
    }

    void add(Statements statements) {
        for (const Statement* statement : statements) {
            statements_.push_back(arena_, statement);
        }
    }

    std::span<const bool> finish() {
        while (!statements_.empty()) {
            const Statement* statement = statements_.back();
            statements_.pop_back();
            visit(*statement);
        }
        while (!expressions_.empty()) {
            const Expression* expression = expressions_.back();
            expressions_.pop_back();
            visit(*expression);
        }
        return live_;
    }

private:
    void add(Expressions expressions) {
        for (const Expression* expression : expressions) {
            add(expression);
        }
    }

    void visit(const Statement& statement);
    void visit(const IfStatement& branch);
    void visit(const LoopStatement& loop);
    void visit(const Expression& expression);

    Arena& arena_;
    std::span<bool> live_;
    ArenaVector<const Statement*> statements_;
    ArenaVector<const Expression*> expressions_;
};

void LiveVariableFinder::visit(const Statement& statement) {
    switch (statement.kind) {
        case StatementKind::Block:
            add(statement.as<BlockStatement>().statements);
            break;
        case StatementKind::Declaration:
            add(statement.as<DeclarationStatement>().variable->initializer);
            break;
        case StatementKind::Expression:
            add(statement.as<ExpressionStatement>().expression);
            break;
        case StatementKind::If:
            visit(statement.as<IfStatement>());
            break;
        case StatementKind::Loop:
            visit(statement.as<LoopStatement>());
            break;
        case StatementKind::Switch:
            add(statement.as<SwitchStatement>().selector);
            for (const SwitchClause& clause : statement.as<SwitchStatement>().clauses) {
                add(clause.body);
            }
            break;
        case StatementKind::Return:
            add(statement.as<ReturnStatement>().value);
            break;
        case StatementKind::Break:
        case StatementKind::Continue:
        case StatementKind::Demote:
        case StatementKind::TerminateInvocation:
        case StatementKind::Discard:
        case StatementKind::IgnoreIntersection:
        case StatementKind::TerminateRay:
            break;
    }
}

/// A branch that a constant condition rules out does not count.
void LiveVariableFinder::visit(const IfStatement& branch) {
    if (const auto* constant = branch.condition->get_if<ConstantExpression>()) {
        add(constant->value.components[0].as_bool() ? branch.if_true : branch.if_false);
        return;
    }
    add(branch.condition);
    add(branch.if_true);
    add(branch.if_false);
}

void LiveVariableFinder::visit(const LoopStatement& loop) {
    add(loop.initializer);
    if (loop.condition_variable != nullptr) {
        add(loop.condition_variable->initializer);
    }
    add(loop.condition);
    add(loop.step);
    add(loop.body);
}

void LiveVariableFinder::visit(const Expression& expression) {
    switch (expression.kind) {
        case ExpressionKind::Error:
        case ExpressionKind::Constant:
        case ExpressionKind::FunctionName:
            break;
        case ExpressionKind::Variable:
            live_[expression.as<VariableExpression>().variable->index] = true;
            break;
        case ExpressionKind::Unary:
            add(expression.as<UnaryExpression>().operand);
            break;
        case ExpressionKind::Binary:
            add(expression.as<BinaryExpression>().left);
            add(expression.as<BinaryExpression>().right);
            break;
        case ExpressionKind::Assignment:
            add(expression.as<AssignmentExpression>().target);
            add(expression.as<AssignmentExpression>().value);
            break;
        case ExpressionKind::Increment:
            add(expression.as<IncrementExpression>().target);
            break;
        case ExpressionKind::Conditional:
            add(expression.as<ConditionalExpression>().condition);
            add(expression.as<ConditionalExpression>().if_true);
            add(expression.as<ConditionalExpression>().if_false);
            break;
        case ExpressionKind::Conversion:
            add(expression.as<ConversionExpression>().operand);
            break;
        case ExpressionKind::Constructor:
            add(expression.as<ConstructorExpression>().arguments);
            break;
        case ExpressionKind::Index:
            add(expression.as<IndexExpression>().base);
            add(expression.as<IndexExpression>().index);
            break;
        case ExpressionKind::Member:
            add(expression.as<MemberExpression>().base);
            break;
        case ExpressionKind::Swizzle:
            add(expression.as<SwizzleExpression>().base);
            break;
        case ExpressionKind::Length:
            add(expression.as<LengthExpression>().array);
            break;
        case ExpressionKind::Call:
            add(expression.as<CallExpression>().arguments);
            break;
        case ExpressionKind::BuiltinCall:
            add(expression.as<BuiltinCallExpression>().arguments);
            break;
    }
}

}  // namespace

std::span<const bool> find_live_variables(Arena& arena, const Unit& unit) {
    LiveVariableFinder finder(arena, unit);
    for (const Variable* global : unit.globals) {
        finder.add(global->initializer);
    }
    for (const Function* function : unit.reachable_functions) {
        finder.add(function->body->statements);
    }
    return finder.finish();
}

}  // namespace sheen::front
