#include "front/check/statements.h"

#include "front/check/access.h"
#include "front/check/conversions.h"
#include "front/check/lints.h"
#include "front/dialects/ray_gates.h"
#include "front/interface/mesh.h"
#include "front/sksl/statements.h"

namespace sheen::front {
namespace {

constexpr diag::Error return_with_value{"return-with-value", "'{}' returns 'void', so its 'return' takes no value"};
constexpr diag::Error return_without_value{"return-without-value", "'{}' must return a value of type '{}'"};
constexpr diag::Error return_mismatch{"return-mismatch", "'{}' returns '{}', not '{}'"};
constexpr diag::Error misplaced_jump{"misplaced-jump", "'{}' can only be used inside {}"};

constexpr Gate return_conversion_gate = since(420, never).or_with(Extension::ARB_shading_language_420pack);
constexpr Gate discard_gate = always.in({ShaderStage::Fragment});

const Expression* check_returned_value(Context& context, const Function& function, const Expression* value) {
    if (!check_read(context, value)) {
        return value;
    }
    if (function.return_type->is_void()) {
        context.report(return_with_value, value->span, function.name.text);
        return value;
    }
    if (const Expression* converted = try_convert(context, value, function.return_type)) {
        if (converted != value && !converted->is_error() && !context.language.has_spirv_rules()) {
            context.require(return_conversion_gate, value->span, "an implicit conversion in a 'return'");
        }
        return converted;
    }
    const diag::Report report = context.report(return_mismatch, value->span, function.name.text,
                                               context.spell(function.return_type), context.spell(value->type));
    suggest_constructor(context, report, value->type, function.return_type);
    return value;
}

}  // namespace

void leave_scope(Context& context) {
    lint_unused_variables(context);
    context.scopes.leave();
}

const Statement* check_expression_statement(Context& context, const Expression* expression) {
    note_use(expression);
    if (context.language.stage == ShaderStage::Task) {
        note_mesh_launch_statement(context, *expression);
    }
    auto* statement = make_statement<ExpressionStatement>(context, expression->span);
    statement->expression = expression;
    return statement;
}

const Expression* check_returned(Context& context, const Expression* value, Span span) {
    const Function& function = *context.function;
    if (value != nullptr) {
        return value->is_error() ? value : check_returned_value(context, function, value);
    }
    if (!function.return_type->is_void() && !function.return_type->is_error()) {
        context.report(return_without_value, span, function.name.text, context.spell(function.return_type));
    }
    return nullptr;
}

const Statement* check_return(Context& context, const Expression* value, Span span) {
    context.has_seen_return = true;
    if (context.language.is_sksl()) {
        return sksl::make_return(context, value, span);
    }
    auto* statement = make_statement<ReturnStatement>(context, span);
    statement->value = check_returned(context, value, span);
    return statement;
}

void report_misplaced_jump(Context& context, StatementKind kind, Span span) {
    const bool is_break = kind == StatementKind::Break;
    context.report(misplaced_jump, span, is_break ? "break" : "continue", is_break ? "a loop or a 'switch'" : "a loop");
}

const Statement* check_jump(Context& context, StatementKind kind, Span span) {
    if (kind == StatementKind::Discard && context.language.is_sksl()) {
        sksl::check_discard(context, span);
    } else if (kind == StatementKind::Discard) {
        context.require(discard_gate, span, "'discard'");
    } else if (kind == StatementKind::Demote) {
        context.require(discard_gate, span, "'demote'");
    } else if (kind == StatementKind::TerminateInvocation) {
        context.require(discard_gate, span, "'terminateInvocation'");
    } else if (kind == StatementKind::IgnoreIntersection || kind == StatementKind::TerminateRay) {
        context.require(ray_tracing_gate.in({ShaderStage::AnyHit}), span,
                        kind == StatementKind::TerminateRay ? "'terminateRayEXT'" : "'ignoreIntersectionEXT'");
    } else if (context.loop_depth == 0 && (kind == StatementKind::Continue || context.switch_depth == 0) &&
               !context.language.is_sksl()) {
        report_misplaced_jump(context, kind, span);
    }
    return context.arena.make(Statement{.kind = kind, .span = span});
}

}  // namespace sheen::front
