#pragma once

#include <cassert>
#include <cstdint>
#include <span>

#include "diag/span.h"
#include "eval/scalar.h"

namespace sheen::front {

struct Expression;
struct Variable;

enum class StatementKind : uint8_t {
    Block,
    Declaration,
    Expression,
    If,
    Loop,
    Switch,
    Return,
    // These are a bare `Statement`.
    Break,
    Continue,
    Demote,
    TerminateInvocation,
    Discard,
    IgnoreIntersection,
    TerminateRay,
};

/// What an attribute asks of a selection or a loop: to flatten or unroll it, or to keep its branches.
enum class ControlHint : uint8_t { None, Remove, Keep };

/// The other attributes of a loop. Zero is a number that was not given.
struct LoopAttributes {
    bool has_no_dependencies = false;
    uint32_t dependency_length = 0;
    uint32_t min_iterations = 0;
    uint32_t max_iterations = 0;
    uint32_t iteration_multiple = 0;
    uint32_t peel_count = 0;
    uint32_t partial_count = 0;
};

/// A checked statement. Statements may follow one that never completes, such as a `return`.
struct Statement {
    StatementKind kind = StatementKind::Block;
    ControlHint hint = ControlHint::None;
    Span span;

    template <typename Node>
    const Node& as() const {
        assert(kind == Node::node_kind);
        return static_cast<const Node&>(*this);
    }
};

using Statements = std::span<const Statement* const>;

struct BlockStatement : Statement {
    static constexpr StatementKind node_kind = StatementKind::Block;
    Statements statements;
};

/// Brings a local variable to life, and runs its initialiser. One that is constant or specialized has no statement.
struct DeclarationStatement : Statement {
    static constexpr StatementKind node_kind = StatementKind::Declaration;
    Variable* variable = nullptr;
};

struct ExpressionStatement : Statement {
    static constexpr StatementKind node_kind = StatementKind::Expression;
    const Expression* expression = nullptr;
};

struct IfStatement : Statement {
    static constexpr StatementKind node_kind = StatementKind::If;
    const Expression* condition = nullptr;
    Statements if_true;
    Statements if_false;
};

enum class LoopForm : uint8_t { For, While, DoWhile };

struct LoopStatement : Statement {
    static constexpr StatementKind node_kind = StatementKind::Loop;
    LoopForm form = LoopForm::For;
    const LoopAttributes* attributes = nullptr;  ///< May be null.
    Statements initializer;
    const Variable* condition_variable = nullptr;  ///< `while (bool b = ...)`: declared anew before each test.
    const Expression* condition = nullptr;         ///< Null in a `for` without one.
    const Expression* step = nullptr;              ///< May be null.
    Statements body;
};

/// Neighbouring labels and the statements after them. Control falls through into the next clause.
struct SwitchClause {
    std::span<const Scalar> labels;  ///< In the selector's type.
    bool is_default = false;
    Statements body;
};

/// All clauses are one scope, so a variable that one declares may be used in a later one.
struct SwitchStatement : Statement {
    static constexpr StatementKind node_kind = StatementKind::Switch;
    const Expression* selector = nullptr;
    std::span<const SwitchClause> clauses;
};

struct ReturnStatement : Statement {
    static constexpr StatementKind node_kind = StatementKind::Return;
    const Expression* value = nullptr;  ///< Null in a void function.
};

}  // namespace sheen::front
