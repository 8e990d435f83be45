// The rules for what is left of a function's body once the branches that are not taken are gone.

#include "front/check/access.h"
#include "front/check/exits.h"
#include "front/check/loop_headers.h"
#include "front/check/pure_expressions.h"
#include "front/check/statements.h"
#include "front/sksl/coercion.h"
#include "front/sksl/declarations.h"
#include "front/sksl/statements.h"
#include "front/tree/walk.h"

namespace sheen::front::sksl {
namespace {

constexpr diag::Error unscoped_variable{"sksl-unscoped-variable",
                                        "'{}' needs a scope: put braces around its declaration"};
constexpr diag::Error continue_in_switch{"sksl-continue-in-switch", "SkSL allows no 'continue' out of a 'switch'"};
constexpr diag::Error misplaced_discard{"sksl-misplaced-discard", "only a fragment program can 'discard'"};
constexpr diag::Error early_vertex_return{"sksl-early-return", "a vertex program's 'main' cannot return early"};
constexpr diag::Error missing_return{"sksl-missing-return", "'{}' can reach its end without returning a '{}'"};
constexpr diag::Error dynamic_index{"sksl-dynamic-index",
                                    "in strict ES2, an index can only use constants and loop indices, without calls"};
constexpr diag::Error variables_too_large{
    "sksl-variables-too-large", "with '{}', the parameters and variables of '{}' pass SkSL's limit of {} components"};

bool may_be_in_index(const Context& context, const Variable& variable) {
    return is_loop_index(context, variable) ||
           (variable.qualifiers.has(Modifier::Const) && !is_parameter(variable.qualifiers.storage));
}

constexpr PureOperations index_operations = {.is_allowed = may_be_in_index};

/// The statements around a position.
struct Surroundings {
    bool is_in_loop = false;
    bool is_in_switch = false;  ///< Within the innermost loop.
};

class BodyChecker {
public:
    explicit BodyChecker(Context& context) : context_(context), function_(*context.function) {}

    void check() {
        function_.calls.truncate(0);
        for (const Variable* parameter : function_.parameters) {
            add_variable(*parameter);
        }
        check(function_.body->statements, {});
    }

private:
    void check(Statements statements, Surroundings surroundings) {
        for (const Statement* statement : statements) {
            check(*statement, surroundings);
        }
    }

    void check(const Statement& statement, Surroundings surroundings) {
        walk_own_expressions(statement, [&](const Expression& expression) { return visit(expression); });
        switch (statement.kind) {
            case StatementKind::Declaration:
                return add_variable(*statement.as<DeclarationStatement>().variable);
            case StatementKind::Loop:
                return check_loop(statement.as<LoopStatement>());
            case StatementKind::Return:
                return check_return(statement.as<ReturnStatement>());
            case StatementKind::Break:
            case StatementKind::Continue:
                return check_jump(statement, surroundings);
            default:
                surroundings.is_in_switch = surroundings.is_in_switch || statement.kind == StatementKind::Switch;
                for_each_body(statement, [&](Statements body) { check(body, surroundings); });
        }
    }

    void check_loop(const LoopStatement& loop) {
        check(loop.initializer, {});
        context_.loop_indices.push_back(context_.arena, declared_index(loop));
        check(loop.body, {.is_in_loop = true});
        context_.loop_indices.pop_back();
    }

    void check_jump(const Statement& jump, Surroundings surroundings) {
        const bool is_break = jump.kind == StatementKind::Break;
        if (!surroundings.is_in_loop && !(is_break && surroundings.is_in_switch)) {
            report_misplaced_jump(context_, jump.kind, jump.span);
        } else if (!is_break && surroundings.is_in_switch) {
            context_.report(continue_in_switch, jump.span);
        }
    }

    void check_return(const ReturnStatement& statement) {
        const Expression* value = statement.value;
        if (value == nullptr || function_.return_type->is_void() || !same_type(value->type, function_.return_type)) {
            check_returned(context_, value, statement.span);
        }
        if (context_.language.program_kind == ProgramKind::Vertex && function_.name.text == "main" &&
            &statement != function_.body->statements.back()) {
            context_.report(early_vertex_return, statement.span);
        }
    }

    void add_variable(const Variable& variable) {
        const bool did_fit = components_ < component_limit;
        components_ += scalar_count(variable.type);
        if (did_fit && components_ >= component_limit) {
            context_.report(variables_too_large, variable.name.span, variable.name.text, function_.name.text,
                            component_limit - 1);
        }
    }

    /// Returns whether the operands are still to be seen.
    bool visit(const Expression& expression) {
        if (const auto* call = expression.get_if<CallExpression>()) {
            function_.calls.push_back(context_.arena, {context_.unit.functions[call->function->index], call->span});
        }
        const auto* element = expression.get_if<IndexExpression>();
        return element == nullptr || !context_.language.is_strict_es2() || check_index(*element->index);
    }

    bool check_index(const Expression& index) {
        const Expression* foreign = find_foreign_part(context_, index, index_operations);
        if (foreign == nullptr) {
            return true;
        }
        note_way_out(context_, context_.report(dynamic_index, foreign->span).highlight(index.span));
        return false;
    }

    Context& context_;
    Function& function_;
    uint64_t components_ = 0;
};

}  // namespace

void report_unscoped_variable(Context& context, const Identifier& name) {
    context.report(unscoped_variable, name.span, name.text);
}

void check_discard(Context& context, Span span) {
    if (context.language.program_kind == ProgramKind::Fragment) {
        return;
    }
    const diag::Report report = context.report(misplaced_discard, span);
    if (context.language.is_runtime_effect()) {
        report.note({}, "a runtime effect can return a transparent color, 'half4(0)'");
    }
}

const Statement* make_return(Context& context, const Expression* value, Span span) {
    auto* statement = make_statement<ReturnStatement>(context, span);
    if (value != nullptr && !value->is_error() && check_read(context, value)) {
        const Expression* coerced = try_coerce(context, value, context.function->return_type);
        value = coerced != nullptr ? coerced : value;
    }
    statement->value = value;
    return statement;
}

void check_body(Context& context) {
    const Function& function = *context.function;
    BodyChecker(context).check();
    // A faulty statement may have been the one that returns.
    const bool is_sound = context.diagnostics.error_count() == context.errors_before_body;
    const bool owes_value = !function.return_type->is_void() && !function.return_type->is_error();
    if (is_sound && owes_value && can_reach_end(context.language, *function.body)) {
        const Span closing_brace = {function.body->span.end - 1, function.body->span.end};
        context.report(missing_return, closing_brace, function.name.text, context.spell(function.return_type));
    }
}

}  // namespace sheen::front::sksl
