// Statements that a constant decides, and those that do nothing.

#include <algorithm>

#include "front/check/nodes.h"
#include "front/check/statements.h"
#include "front/sksl/statements.h"

namespace sheen::front::sksl {
namespace {

using StatementList = ArenaVector<const Statement*>;

const Statement* make_block(Context& context, Statements statements, Span span) {
    if (statements.empty()) {
        return nullptr;
    }
    auto* block = make_statement<BlockStatement>(context, span);
    block->statements = statements;
    return block;
}

const Statement* make_evaluation(Context& context, const Expression* expression) {
    auto* statement = make_statement<ExpressionStatement>(context, expression->span);
    statement->expression = expression;
    return statement;
}

const Statement* simplify_if(Context& context, const IfStatement& branch) {
    if (const auto* constant = branch.condition->get_if<ConstantExpression>()) {
        const bool is_true = constant->value.components[0].as_bool();
        return make_block(context, is_true ? branch.if_true : branch.if_false, branch.span);
    }
    const bool does_nothing = branch.if_true.empty() && branch.if_false.empty() && !branch.condition->has_side_effects;
    return does_nothing ? nullptr : &branch;
}

/// Takes a variable's initialiser away, and returns an assignment that does the same.
const Statement* detach_initializer(Context& context, Variable& variable, Span span) {
    auto* target = make_node<VariableExpression>(context, variable.type, variable.name.span);
    target->constness = Constness::Runtime;
    target->precision = variable.qualifiers.precision;
    target->variable = &variable;
    auto* assignment = make_node<AssignmentExpression>(context, variable.type, span);
    assignment->target = target;
    assignment->value = variable.initializer;
    assignment->precision = target->precision;
    assignment->has_side_effects = true;
    add_operand(*assignment, *target);
    add_operand(*assignment, *assignment->value);
    variable.initializer = nullptr;
    variable.is_written = true;
    return make_evaluation(context, assignment);
}

/// Moves the declarations of a clause to `before`, so that a variable is zero in a clause that skips its declaration.
Statements hoist_declarations(Context& context, Statements body, StatementList& before) {
    StatementList rest;
    for (const Statement* statement : body) {
        if (statement->kind != StatementKind::Declaration) {
            rest.push_back(context.arena, statement);
            continue;
        }
        before.push_back(context.arena, statement);
        Variable& variable = *statement->as<DeclarationStatement>().variable;
        if (variable.initializer != nullptr) {
            rest.push_back(context.arena, detach_initializer(context, variable, statement->span));
        }
    }
    return rest.span();
}

/// Whether statements jump out of the clause that they stand in.
enum class Leaving : uint8_t { Never, Sometimes, Always };

/// The jumps that an inner loop or switch takes for itself.
struct Captured {
    bool breaks = false;
    bool continues = false;
};

Leaving leaving_of(Statements statements, Captured captured);

Leaving leaving_of_branch(Statements statements, Captured captured) {
    return leaving_of(statements, captured) == Leaving::Never ? Leaving::Never : Leaving::Sometimes;
}

Leaving leaving_of(const Statement& statement, Captured captured) {
    switch (statement.kind) {
        case StatementKind::Block:
            return leaving_of(statement.as<BlockStatement>().statements, captured);
        case StatementKind::If:
            return std::max(leaving_of_branch(statement.as<IfStatement>().if_true, captured),
                            leaving_of_branch(statement.as<IfStatement>().if_false, captured));
        case StatementKind::Loop:
            return leaving_of_branch(statement.as<LoopStatement>().body, {true, true});
        case StatementKind::Switch:
            for (const SwitchClause& clause : statement.as<SwitchStatement>().clauses) {
                if (leaving_of(clause.body, {true, captured.continues}) != Leaving::Never) {
                    return Leaving::Sometimes;
                }
            }
            return Leaving::Never;
        case StatementKind::Break:
            return captured.breaks ? Leaving::Never : Leaving::Always;
        case StatementKind::Continue:
            return captured.continues ? Leaving::Never : Leaving::Always;
        case StatementKind::Return:
            return Leaving::Always;
        default:
            return Leaving::Never;
    }
}

Leaving leaving_of(Statements statements, Captured captured) {
    for (const Statement* statement : statements) {
        if (const Leaving leaving = leaving_of(*statement, captured); leaving != Leaving::Never) {
            return leaving;
        }
    }
    return Leaving::Never;
}

/// Copies statements that leave always or never, as far as their jump and without a `break`. Returns whether they
/// leave.
bool copy_until_jump(Context& context, Statements statements, StatementList& copy) {
    for (const Statement* statement : statements) {
        if (statement->kind == StatementKind::Break) {
            return true;
        }
        bool leaves = statement->kind == StatementKind::Continue || statement->kind == StatementKind::Return;
        if (statement->kind == StatementKind::Block) {
            StatementList inner;
            leaves = copy_until_jump(context, statement->as<BlockStatement>().statements, inner);
            statement = make_block(context, inner.span(), statement->span);
        }
        if (statement != nullptr) {
            copy.push_back(context.arena, statement);
        }
        if (leaves) {
            return true;
        }
    }
    return false;
}

/// Adds what a switch on `value` runs to `result`. Returns false if a jump inside a branch makes that need the switch.
bool add_chosen_clauses(Context& context, std::span<const SwitchClause> clauses, Scalar value, StatementList& result) {
    // The `default` is the last label.
    const auto first = std::find_if(clauses.begin(), clauses.end(), [&](const SwitchClause& clause) {
        return clause.is_default || std::find(clause.labels.begin(), clause.labels.end(), value) != clause.labels.end();
    });
    const uint32_t earlier_size = result.size();
    for (const SwitchClause& clause : std::span(first, clauses.end())) {
        if (leaving_of(clause.body, {}) == Leaving::Sometimes) {
            result.truncate(earlier_size);
            return false;
        }
        if (copy_until_jump(context, clause.body, result)) {
            break;
        }
    }
    return true;
}

const Statement* simplify_switch(Context& context, const SwitchStatement& written) {
    StatementList result;
    const std::span<SwitchClause> clauses = context.arena.make_array<SwitchClause>(written.clauses.size());
    for (size_t index = 0; index < clauses.size(); ++index) {
        clauses[index] = written.clauses[index];
        clauses[index].body = hoist_declarations(context, clauses[index].body, result);
    }
    const auto* constant = written.selector->get_if<ConstantExpression>();
    if (constant == nullptr || !add_chosen_clauses(context, clauses, constant->value.components[0], result)) {
        SwitchStatement* statement = context.arena.make(written);
        statement->clauses = clauses;
        result.push_back(context.arena, statement);
    }
    return make_block(context, result.span(), written.span);
}

}  // namespace

const Statement* simplify(Context& context, const Statement* statement) {
    switch (statement->kind) {
        case StatementKind::Block:
            return statement->as<BlockStatement>().statements.empty() ? nullptr : statement;
        case StatementKind::Expression:
            return statement->as<ExpressionStatement>().expression->has_side_effects ? statement : nullptr;
        case StatementKind::If:
            return simplify_if(context, statement->as<IfStatement>());
        case StatementKind::Loop:
            return leave_loop(context, statement->as<LoopStatement>()) ? statement : nullptr;
        case StatementKind::Switch:
            return simplify_switch(context, statement->as<SwitchStatement>());
        default:
            return statement;
    }
}

}  // namespace sheen::front::sksl
