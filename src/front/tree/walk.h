#pragma once

#include "front/tree/unit.h"

namespace sheen::front {

/// Calls `visit` with each expression that `expression` is directly made of, from left to right.
template <typename Visit>
void for_each_operand(const Expression& expression, Visit visit) {
    Expressions arguments;
    switch (expression.kind) {
        case ExpressionKind::Unary:
            return visit(expression.as<UnaryExpression>().operand);
        case ExpressionKind::Binary:
            visit(expression.as<BinaryExpression>().left);
            return visit(expression.as<BinaryExpression>().right);
        case ExpressionKind::Assignment:
            visit(expression.as<AssignmentExpression>().target);
            return visit(expression.as<AssignmentExpression>().value);
        case ExpressionKind::Increment:
            return visit(expression.as<IncrementExpression>().target);
        case ExpressionKind::Conditional:
            visit(expression.as<ConditionalExpression>().condition);
            visit(expression.as<ConditionalExpression>().if_true);
            return visit(expression.as<ConditionalExpression>().if_false);
        case ExpressionKind::Conversion:
            return visit(expression.as<ConversionExpression>().operand);
        case ExpressionKind::Index:
            visit(expression.as<IndexExpression>().base);
            return visit(expression.as<IndexExpression>().index);
        case ExpressionKind::Member:
        case ExpressionKind::Swizzle:
            return visit(access_base(&expression));
        case ExpressionKind::Length:
            return visit(expression.as<LengthExpression>().array);
        case ExpressionKind::Constructor:
            arguments = expression.as<ConstructorExpression>().arguments;
            break;
        case ExpressionKind::Call:
            arguments = expression.as<CallExpression>().arguments;
            break;
        case ExpressionKind::BuiltinCall:
            arguments = expression.as<BuiltinCallExpression>().arguments;
            break;
        case ExpressionKind::Error:
        case ExpressionKind::Constant:
        case ExpressionKind::Variable:
        case ExpressionKind::FunctionName:
            break;
    }
    for (const Expression* argument : arguments) {
        visit(argument);
    }
}

/// Calls `visit` with `root` and with every expression inside it, each before its operands. `visit` returns whether to
/// go into those. A chain is walked in a loop, and so from right to left.
template <typename Visit>
void walk_expression(const Expression* root, const Visit& visit) {
    while (root != nullptr && visit(*root)) {
        const auto* link = root->get_if<BinaryExpression>();
        if (link == nullptr) {
            for_each_operand(*root, [&](const Expression* operand) { walk_expression(operand, visit); });
            return;
        }
        walk_expression(link->right, visit);
        root = link->left;
    }
}

/// Calls `visit` with each list of statements that `statement` is directly made of.
template <typename Visit>
void for_each_body(const Statement& statement, Visit visit) {
    if (statement.kind == StatementKind::Block) {
        visit(statement.as<BlockStatement>().statements);
    } else if (statement.kind == StatementKind::If) {
        visit(statement.as<IfStatement>().if_true);
        visit(statement.as<IfStatement>().if_false);
    } else if (statement.kind == StatementKind::Loop) {
        visit(statement.as<LoopStatement>().initializer);
        visit(statement.as<LoopStatement>().body);
    } else if (statement.kind == StatementKind::Switch) {
        for (const SwitchClause& clause : statement.as<SwitchStatement>().clauses) {
            visit(clause.body);
        }
    }
}

/// `walk_expression` for each expression of a statement, but not for those of the statements in it.
template <typename Visit>
void walk_own_expressions(const Statement& statement, const Visit& visit) {
    switch (statement.kind) {
        case StatementKind::Declaration:
            return walk_expression(statement.as<DeclarationStatement>().variable->initializer, visit);
        case StatementKind::Expression:
            return walk_expression(statement.as<ExpressionStatement>().expression, visit);
        case StatementKind::If:
            return walk_expression(statement.as<IfStatement>().condition, visit);
        case StatementKind::Loop:
            if (const Variable* variable = statement.as<LoopStatement>().condition_variable) {
                walk_expression(variable->initializer, visit);
            }
            walk_expression(statement.as<LoopStatement>().condition, visit);
            return walk_expression(statement.as<LoopStatement>().step, visit);
        case StatementKind::Switch:
            return walk_expression(statement.as<SwitchStatement>().selector, visit);
        case StatementKind::Return:
            return walk_expression(statement.as<ReturnStatement>().value, visit);
        default:
            return;
    }
}

/// `walk_expression` for every expression in `statements`.
template <typename Visit>
void walk_expressions(Statements statements, const Visit& visit) {
    for (const Statement* statement : statements) {
        walk_own_expressions(*statement, visit);
        for_each_body(*statement, [&](Statements body) { walk_expressions(body, visit); });
    }
}

}  // namespace sheen::front
