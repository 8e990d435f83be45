#include "front/check/exits.h"

#include "front/tree/expression.h"

namespace sheen::front {
namespace {

/// The ways in which control can leave a statement, other than by leaving the function.
enum class Exit : uint8_t { End, Break, Continue };
using Exits = EnumSet<Exit, uint8_t>;

Exits exits_of(const Language& language, Statements statements);

bool is_always_true(const Expression* condition) {
    if (condition == nullptr) {
        return true;
    }
    const auto* constant = condition->get_if<ConstantExpression>();
    return constant != nullptr && constant->value.components[0].as_bool();
}

Exits exits_of_loop(const Language& language, const LoopStatement& loop) {
    const Exits body = exits_of(language, loop.body);
    if (language.is_sksl()) {
        return body.empty() ? Exits{} : Exits{Exit::End};
    }
    const bool tests_condition = loop.form != LoopForm::DoWhile || body.has_any({Exit::End, Exit::Continue});
    const bool ends = body.has(Exit::Break) || (tests_condition && !is_always_true(loop.condition));
    return ends ? Exits{Exit::End} : Exits{};
}

Exits exits_of_switch(const Language& language, const SwitchStatement& statement) {
    Exits all;
    Exits last = {Exit::End};
    bool has_default = false;
    for (const SwitchClause& clause : statement.clauses) {
        last = exits_of(language, clause.body);
        all |= last;
        has_default = has_default || clause.is_default;
    }
    Exits exits = all & Exits{Exit::Continue};
    if (!has_default || last.has(Exit::End) || all.has(Exit::Break)) {
        exits.add(Exit::End);
    }
    return exits;
}

Exits exits_of(const Language& language, const Statement& statement) {
    switch (statement.kind) {
        case StatementKind::Block:
            return exits_of(language, statement.as<BlockStatement>().statements);
        case StatementKind::If:
            return exits_of(language, statement.as<IfStatement>().if_true) |
                   exits_of(language, statement.as<IfStatement>().if_false);
        case StatementKind::Loop:
            return exits_of_loop(language, statement.as<LoopStatement>());
        case StatementKind::Switch:
            return exits_of_switch(language, statement.as<SwitchStatement>());
        case StatementKind::Break:
            return {Exit::Break};
        case StatementKind::Continue:
            return {Exit::Continue};
        case StatementKind::Discard:
            return language.is_sksl() ? Exits{Exit::End} : Exits{};
        case StatementKind::Return:
        case StatementKind::TerminateInvocation:
        case StatementKind::IgnoreIntersection:
        case StatementKind::TerminateRay:
            return {};
        default:
            return {Exit::End};
    }
}

Exits exits_of(const Language& language, Statements statements) {
    Exits exits = {Exit::End};
    for (const Statement* statement : statements) {
        if (!exits.has(Exit::End)) {
            break;
        }
        exits = (exits - Exits{Exit::End}) | exits_of(language, *statement);
    }
    return exits;
}

}  // namespace

bool can_reach_end(const Language& language, const BlockStatement& body) {
    return exits_of(language, body.statements).has(Exit::End);
}

}  // namespace sheen::front
