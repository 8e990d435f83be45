#pragma once

#include <span>

#include "front/check/context.h"
#include "front/tree/statement.h"

// The checks of GLSL 4.60, sections 6.2 to 6.4.

namespace sheen::front {

template <typename Node>
Node* make_statement(Context& context, Span span) {
    Node* node = new (context.arena.allocate(sizeof(Node))) Node();
    node->kind = Node::node_kind;
    node->span = span;
    return node;
}

/// Closes the innermost scope, with a last look at its variables.
void leave_scope(Context& context);

const Statement* check_expression_statement(Context& context, const Expression* expression);

/// `value` may be null.
const Statement* check_return(Context& context, const Expression* value, Span span);

/// The value of a `return` at `span` as the function's type. `value` may be null, and then so is the result.
const Expression* check_returned(Context& context, const Expression* value, Span span);

/// `kind` is `Break` or `Continue`.
void report_misplaced_jump(Context& context, StatementKind kind, Span span);

/// `kind` is one of those that are a bare `Statement`.
const Statement* check_jump(Context& context, StatementKind kind, Span span);

/// Gathers and checks a `switch` while the parser reads it.
class SwitchBuilder {
public:
    SwitchBuilder(Context& context, const Expression* selector);

    /// `value` is null for `default`.
    void add_label(const Expression* value, Span span);

    /// The statements since the last label. There is at least one in the source, though `body` may be empty.
    void add_body(Statements body, Span first);

    Statement* finish(Span span);

private:
    struct Label {
        Scalar value;
        Span span;
    };

    void add_value(const Expression* value);
    void close_clause(Statements body);
    void report_repeated_labels();

    Context& context_;
    const Expression* selector_;
    ArenaVector<SwitchClause> clauses_;
    ArenaVector<Label> labels_;
    ArenaVector<Scalar> open_values_;
    bool is_default_open_ = false;
    Span open_label_;  ///< The latest label, while no statement has followed it.
    Span default_label_;
};

}  // namespace sheen::front
