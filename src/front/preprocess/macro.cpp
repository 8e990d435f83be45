#include "front/preprocess/macro.h"

#include <algorithm>

#include "front/dialects/gate.h"

namespace sheen::front {
namespace {

constexpr diag::Error reserved_macro_name{"reserved-macro-name", "'{}' cannot be {}: {}"};
constexpr diag::Lint reserved_macro_underscores{"macro-name-with-underscores",
                                                "macro names that contain '__', like '{}', are reserved"};
constexpr diag::Error macro_redefined{"macro-redefined",
                                      "the macro '{}' is already defined differently; '#undef' it first"};
constexpr diag::Error duplicate_macro_parameter{"duplicate-macro-parameter", "the macro has two parameters named '{}'"};
constexpr diag::Error paste_without_operand{"paste-without-operand", "'##' needs a token on each side"};

constexpr Gate token_pasting = since(130, never);
constexpr Gate quoting = always.under(spirv_rules);

bool is_same_token(const Token& first, const Token& second) {
    return first.kind == second.kind && first.text() == second.text() && first.follows_space == second.follows_space;
}

}  // namespace

Macro* MacroTable::find(Name name) {
    Macro* macro = macros_.get(name);
    if (macro == nullptr && may_be_predefined(context_.names.text(name)) && !is_undefined_.get(name)) {
        const std::optional<Macro> predefined =
            find_predefined_macro(context_.names.text(name), context_.names.hash(name), context_.language);
        if (!predefined) {
            return nullptr;
        }
        macro = context_.arena.make(*predefined);
        macros_.set(context_.arena, name, macro);
    }
    if (macro != nullptr && macro->kind == MacroKind::Stage && macro->stage != context_.language.stage) {
        return nullptr;
    }
    return macro;
}

bool MacroTable::check_name(const Token& name, std::string_view verb) {
    if (name.kind != TokenKind::Identifier) {
        context_.report_expected(name, "a macro's name");
        return false;
    }
    std::string_view reason;
    if (name.text().starts_with("GL_") && !context_.language.enabled.has(Extension::EXT_spirv_intrinsics)) {
        reason = "names that start with 'GL_' are reserved";
    } else if (name.text() == "defined") {
        reason = "it is an operator";
    } else if (context_.language.is_es() && name.text().starts_with("__")) {
        const Macro* macro = find(name.name);
        reason = macro != nullptr && macro->is_predefined() ? "it is predefined" : "";
    }
    if (!reason.empty()) {
        context_.diagnostics.report(reserved_macro_name, name.span(), name.text(), verb, reason);
    }
    return reason.empty();
}

void MacroTable::define(Lexer& lexer, bool may_replace) {
    const Token name = lexer.next();
    Macro* macro = context_.arena.make(Macro{.name = name.text(), .name_span = name.span()});
    const bool is_valid = check_name(name, "defined") && read_parameters(lexer, *macro);
    macro->unread_body = lexer;
    const std::string_view body = lexer.finish_directive();
    if (!is_valid) {
        return;
    }
    // Only `#`, `##` and the length of a token can make a body wrong, and that is an error even if it is never used.
    const bool may_be_too_long = body.size() > always_short_token && context_.language.is_webgl();
    if (may_be_too_long || body.find('#') != std::string_view::npos) {
        read_body(*macro);
    }
    if (context_.diagnostics.wants_lints() && name.text().find("__") != std::string_view::npos) {
        context_.diagnostics.report(reserved_macro_underscores, name.span(), name.text());
    }
    Macro* earlier = may_replace ? nullptr : macros_.get(name.name);
    if (earlier != nullptr && !earlier->is_predefined() && !is_same_definition(*earlier, *macro)) {
        context_.diagnostics.report(macro_redefined, name.span(), name.text())
            .note(earlier->name_span, "the earlier definition is here");
    }
    macros_.set(context_.arena, name.name, macro);
}

bool MacroTable::undefine(Lexer& lexer) {
    const Token name = lexer.next();
    if (!check_name(name, "undefined")) {
        return false;
    }
    macros_.set(context_.arena, name.name, nullptr);
    is_undefined_.set(context_.arena, name.name, true);
    return true;
}

bool MacroTable::read_parameters(Lexer& lexer, Macro& macro) {
    if (!lexer.take_adjacent('(')) {
        return true;
    }
    macro.kind = MacroKind::Function;
    Token token = lexer.next();
    if (token.kind == TokenKind::RightParenthesis) {
        return true;
    }
    parameters_.truncate(0);
    bool is_closed = false;
    for (;; token = lexer.next()) {
        if (token.kind != TokenKind::Identifier) {
            context_.report_expected(token, "a parameter's name");
            break;
        }
        if (parameter_indices_.get(token.name)) {
            context_.diagnostics.report(duplicate_macro_parameter, token.span(), token.text());
            break;
        }
        parameter_indices_.set(context_.arena, token.name, Name(parameters_.size()));
        parameters_.push_back(context_.arena, token.name);
        token = lexer.next();
        if (token.kind != TokenKind::Comma) {
            is_closed = token.kind == TokenKind::RightParenthesis;
            if (!is_closed) {
                context_.report_expected(token, "',' or ')'");
            }
            break;
        }
    }
    macro.parameters = context_.arena.copy(parameters_.span());
    mark_parameters(macro.parameters, false);
    return is_closed;
}

void MacroTable::mark_parameters(std::span<const Name> parameters, bool are_in_scope) {
    for (uint32_t index = 0; index < parameters.size(); ++index) {
        parameter_indices_.set(context_.arena, parameters[index], are_in_scope ? Name(index) : Name());
    }
}

void MacroTable::read_body(Macro& macro) {
    Lexer lexer = *macro.unread_body;
    macro.unread_body.reset();
    mark_parameters(macro.parameters, true);
    tokens_.truncate(0);
    bool has_operators = false;
    for (Token token = lexer.next(); token.kind != TokenKind::Newline; token = lexer.next()) {
        if (token.kind == TokenKind::Identifier && parameter_indices_.get(token.name)) {
            token.kind = TokenKind::Parameter;
            token.name = parameter_indices_.get(token.name);
        }
        has_operators = has_operators || token.kind == TokenKind::Hash || token.kind == TokenKind::HashHash;
        token.follows_space = token.follows_space && !tokens_.empty();
        tokens_.push_back(context_.arena, token);
    }
    mark_parameters(macro.parameters, false);
    if (has_operators) {
        read_operators();
    }
    macro.body = context_.arena.copy(tokens_.span());
}

/// Marks the parameters that `#` and `##` apply to. Drops each such `#`, and each `##` that is repeated or lacks
/// an operand.
void MacroTable::read_operators() {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < tokens_.size(); ++index) {
        Token token = tokens_[index];
        Token* const previous = kept == 0 ? nullptr : &tokens_[kept - 1];
        const TokenKind previous_kind = previous == nullptr ? TokenKind::End : previous->kind;
        if (token.kind == TokenKind::HashHash) {
            if (index + 1 < tokens_.size() && tokens_[index + 1].kind == TokenKind::HashHash) {
                continue;
            }
            if (previous == nullptr || index + 1 == tokens_.size()) {
                context_.diagnostics.report(paste_without_operand, token.span());
                continue;
            }
            if (context_.has_version) {
                require(token_pasting, context_.language, context_.diagnostics, token.span(), "pasting with '##'");
            }
            previous->kind = previous_kind == TokenKind::Parameter ? TokenKind::PastedParameter : previous_kind;
        } else if (token.kind == TokenKind::Parameter && previous_kind == TokenKind::HashHash) {
            token.kind = TokenKind::PastedParameter;
        } else if (token.kind == TokenKind::Parameter && previous_kind == TokenKind::Hash) {
            require(quoting, context_.language, context_.diagnostics, previous->span(), "quoting with '#'");
            token.kind = TokenKind::QuotedParameter;
            token.follows_space = previous->follows_space;
            --kept;
        }
        tokens_[kept++] = token;
    }
    tokens_.truncate(kept);
}

bool MacroTable::is_same_definition(Macro& first, Macro& second) {
    const std::span<const Token> first_body = body_of(first);
    const std::span<const Token> second_body = body_of(second);
    return first.kind == second.kind &&
           std::equal(first.parameters.begin(), first.parameters.end(), second.parameters.begin(),
                      second.parameters.end()) &&
           std::equal(first_body.begin(), first_body.end(), second_body.begin(), second_body.end(), is_same_token);
}

}  // namespace sheen::front
