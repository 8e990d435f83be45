// Carries out `#if` and its kin, and notices include guards.

#include "front/preprocess/directive_expression.h"
#include "front/preprocess/driver.h"

namespace sheen::front {
namespace {

constexpr diag::Error unmatched_conditional{"unmatched-conditional", "'#{}' has no '#if' before it in this file"};
constexpr diag::Error branch_after_else{"branch-after-else", "'#{}' cannot follow '#else'"};
constexpr diag::Error unterminated_conditional{"unterminated-conditional", "this conditional has no '#endif'"};

bool opens_conditional(DirectiveKind kind) {
    return kind == DirectiveKind::If || kind == DirectiveKind::Ifdef || kind == DirectiveKind::Ifndef;
}

}  // namespace

void PreprocessorDriver::read_conditional(DirectiveKind kind, const Token& name) {
    bool is_active = true;
    if (opens_conditional(kind)) {
        is_active = read_condition(kind);
        conditionals_.push_back(context_.arena, {.opening = name.span(), .has_taken_branch = is_active});
    } else if (conditionals_.size() > files_.current().outer_conditionals) {
        is_active = read_branch(kind, name);
    } else {
        context_.diagnostics.report(unmatched_conditional, name.span(), name.text());
        lexer().finish_directive();
    }
    if (!is_active) {
        skip_inactive_groups();
    }
}

/// A condition that has an error counts as false.
bool PreprocessorDriver::read_condition(DirectiveKind kind) {
    bool is_true = false;
    if (kind == DirectiveKind::If || kind == DirectiveKind::Elif) {
        DirectiveExpression expression(context_, macros_, expander_);
        const std::optional<int64_t> value = expression.read();
        is_true = value && expect_end(expression.token()) && *value != 0;
    } else if (const Token macro = lexer().next(); macro.kind == TokenKind::Identifier) {
        is_true = (macros_.find(macro.name) != nullptr) == (kind == DirectiveKind::Ifdef);
        if (kind == DirectiveKind::Ifndef && lexer().directive_opens_file()) {
            files_.current().guard = macro.name;
        }
        expect_end(lexer().next());
    } else {
        context_.report_expected(macro, "a macro's name");
    }
    expander_.finish_directive();
    return is_true;
}

/// Reads an `#elif`, `#else` or `#endif`, and returns whether the text after it is active.
bool PreprocessorDriver::read_branch(DirectiveKind kind, const Token& name) {
    OpenFile& file = files_.current();
    const bool belongs_to_guard = file.guard_end == 0 && conditionals_.size() == file.outer_conditionals + 1;
    if (kind == DirectiveKind::Endif) {
        conditionals_.pop_back();
        expect_end(lexer().next());
        lexer().finish_directive();
        file.guard_end = belongs_to_guard ? lexer().location() : file.guard_end;
        return true;
    }
    file.guard = belongs_to_guard ? Name() : file.guard;
    Conditional& conditional = conditionals_.back();
    check_branch_order(conditional, kind, name);
    if (kind == DirectiveKind::Elif && !conditional.has_taken_branch) {
        conditional.has_taken_branch = read_condition(kind);
        return conditional.has_taken_branch;
    }
    if (kind == DirectiveKind::Else) {
        expect_end(lexer().next());
    }
    lexer().finish_directive();
    const bool is_active = !conditional.has_taken_branch;
    conditional.has_taken_branch = true;
    return is_active;
}

void PreprocessorDriver::check_branch_order(Conditional& conditional, DirectiveKind kind, const Token& name) {
    if (conditional.else_branch) {
        context_.diagnostics.report(branch_after_else, name.span(), name.text())
            .note(conditional.else_branch, "the '#else' is here");
    } else if (kind == DirectiveKind::Else) {
        conditional.else_branch = name.span();
    }
}

/// Skips to the active branch of the innermost conditional, or past its end. Of the directives on the way, only the
/// nesting counts.
void PreprocessorDriver::skip_inactive_groups() {
    const uint32_t depth = conditionals_.size();
    while (!context_.diagnostics.is_stopped() && lexer().skip_to_directive()) {
        const Token name = lexer().next();
        const DirectiveKind kind = kind_of(name);
        if (continues_conditional(kind) && conditionals_.size() == depth) {
            if (read_branch(kind, name)) {
                return;
            }
            continue;
        }
        if (opens_conditional(kind)) {
            conditionals_.push_back(context_.arena, {.opening = name.span()});
        } else if (kind == DirectiveKind::Endif) {
            conditionals_.pop_back();
        } else if (continues_conditional(kind)) {
            check_branch_order(conditionals_.back(), kind, name);
        }
        lexer().finish_directive();
    }
}

/// At the end of a file. Code may have been skipped that was meant to be read, so an error here is the last.
void PreprocessorDriver::close_conditionals() {
    if (conditionals_.size() > files_.current().outer_conditionals) {
        context_.diagnostics.report(unterminated_conditional, conditionals_.back().opening);
        context_.diagnostics.stop();
    }
}

}  // namespace sheen::front
