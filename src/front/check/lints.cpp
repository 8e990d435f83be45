#include "front/check/lints.h"

#include "front/check/exits.h"

namespace sheen::front {
namespace {

constexpr diag::Lint unused_variable{"unused-variable", "'{}' is {}"};
constexpr diag::Lint read_before_set{"read-before-set", "'{}' is read before it is set"};
constexpr diag::Lint missing_return{"missing-return", "'{}' can reach its end without returning a value"};

/// An error makes expressions drop their operands, so what is used is no longer known.
bool lints_apply(const Context& context) {
    return context.diagnostics.wants_lints() && !context.diagnostics.has_errors();
}

}  // namespace

void lint_unused_variables(Context& context) {
    if (!lints_apply(context)) {
        return;
    }
    for (const Symbol* symbol : context.scopes.innermost_symbols()) {
        if (symbol->kind != SymbolKind::Variable || symbol->variable->is_read) {
            continue;
        }
        // Shared headers are full of constants that a given shader has no use for.
        const Qualifiers& qualifiers = symbol->variable->qualifiers;
        const bool is_plain_global = qualifiers.storage == Storage::Global && !qualifiers.has(Modifier::Const);
        if (qualifiers.storage == Storage::Local || is_plain_global) {
            const std::string_view state = symbol->variable->is_written ? "set, but never read" : "never used";
            context.report(unused_variable, symbol->name.span, symbol->name.text, state);
        }
    }
}

LoopStart mark_loop_start(const Context& context) {
    return {context.early_reads.size(), context.unit.variable_count};
}

void excuse_reads_in_loop(Context& context, LoopStart start) {
    uint32_t kept = start.early_reads;
    for (uint32_t index = start.early_reads; index < context.early_reads.size(); ++index) {
        const EarlyRead read = context.early_reads[index];
        if (!read.variable->is_written || read.variable->index >= start.variable_count) {
            context.early_reads[kept] = read;
            ++kept;
        }
    }
    context.early_reads.truncate(kept);
}

void lint_early_reads(Context& context) {
    NameMap<const Variable*> reported;
    for (const EarlyRead& read : context.early_reads) {
        const Identifier& name = read.variable->name;
        if (lints_apply(context) && reported.get(name.id) != read.variable) {
            reported.set(context.arena, name.id, read.variable);
            context.report(read_before_set, read.span, name.text).note(name.span, "it is declared here, with no value");
        }
    }
    context.early_reads.truncate(0);
}

void lint_missing_return(Context& context, const Function& function) {
    if (lints_apply(context) && can_reach_end(context.language, *function.body)) {
        const Span closing_brace = {function.body->span.end - 1, function.body->span.end};
        context.report(missing_return, closing_brace, function.name.text);
    }
}

}  // namespace sheen::front
