#include "front/link/live_variables.h"

#include "front/tree/walk.h"

namespace sheen::front {
namespace {

struct LiveMarker {
    std::span<bool> live;

    bool operator()(const Expression& expression) const {
        if (const auto* use = expression.get_if<VariableExpression>()) {
            live[use->variable->index] = true;
        }
        return true;
    }
};

const ConstantExpression* constant_condition(const Statement& statement) {
    return statement.kind == StatementKind::If ? statement.as<IfStatement>().condition->get_if<ConstantExpression>()
                                               : nullptr;
}

/// A branch that a constant condition rules out does not count.
void mark_statements(Statements statements, const LiveMarker& marker) {
    for (const Statement* statement : statements) {
        if (const ConstantExpression* condition = constant_condition(*statement)) {
            const auto& branch = statement->as<IfStatement>();
            mark_statements(condition->value.components[0].as_bool() ? branch.if_true : branch.if_false, marker);
        } else {
            walk_own_expressions(*statement, marker);
            for_each_body(*statement, [&](Statements body) { mark_statements(body, marker); });
        }
    }
}

}  // namespace

std::span<const bool> find_live_variables(Arena& arena, const Unit& unit) {
    const LiveMarker marker = {arena.make_array<bool>(unit.variable_count)};
    for (const Variable* global : unit.globals) {
        walk_expression(global->initializer, marker);
    }
    for (const Function* function : unit.reachable_functions) {
        mark_statements(function->body->statements, marker);
    }
    return marker.live;
}

}  // namespace sheen::front
