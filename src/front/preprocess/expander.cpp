#include "front/preprocess/expander.h"

#include <charconv>

namespace sheen::front {
namespace {

constexpr diag::Error unterminated_macro_call{"unterminated-macro-call",
                                              "the arguments of the macro '{}' have no closing ')'"};
constexpr diag::Error directive_in_macro_call{"directive-in-macro-call",
                                              "a directive cannot stand among the arguments of the macro '{}'"};
constexpr diag::Error macro_argument_count{"macro-argument-count", "the macro '{}' takes {} argument{}, not {}"};

bool ends_input(TokenKind kind) {
    return kind == TokenKind::End || kind == TokenKind::Newline;
}

}  // namespace

Token Expander::next_pending() {
    while (!pending_.empty()) {
        const Token& token = pending_.back();
        pending_.pop_back();
        if (token.kind != TokenKind::EndOfMacro) {
            return token;
        }
        active_.back()->is_active = false;
        active_.pop_back();
    }
    return files_.lexer().next();
}

void Expander::finish_directive() {
    for (Macro* macro : active_) {
        macro->is_active = false;
    }
    active_.truncate(0);
    pending_.truncate(0);
    files_.lexer().finish_directive();
}

/// Replaces `token` with the first token that is left once no macro applies any more.
void Expander::expand(Token& token) {
    while (token.kind == TokenKind::Identifier && !token.is_final) {
        Macro* macro = macros_.find(token.name);
        if (macro == nullptr || !start_expansion(*macro, token)) {
            return;
        }
        token = next_unexpanded();
    }
}

/// Whether the replacement is now pending. If not, `name` is what stands in its place.
bool Expander::start_expansion(Macro& macro, Token& name) {
    if (macro.is_predefined()) {
        replace_predefined(macro, name);
        return false;
    }
    if (macro.is_active || context_.diagnostics.is_stopped()) {
        name.is_final = true;
        return false;
    }
    if (macro.kind == MacroKind::Function && !take_left_parenthesis()) {
        return false;
    }
    context_.arena.note_depth(argument_depth_);
    if (active_.size() + argument_depth_ >= context_.limits.macro_depth) {
        context_.exceed_limit(name.span(), "macros inside each other", context_.limits.macro_depth, "macro_depth");
        return false;
    }
    Invocation invocation{&macro, name.span(), arguments_.size(), name.follows_space};
    const uint32_t collected_before = collected_.size();
    const bool is_valid =
        macro.kind == MacroKind::Object || (collect_arguments(invocation) && check_argument_count(invocation));
    if (is_valid) {
        for (const Token& item : macros_.body_of(macro)) {
            if (item.kind == TokenKind::Parameter) {
                expand_argument(invocation.first_argument + item.name.index());
            }
        }
        push_replacement(invocation);
    } else {
        name.kind = TokenKind::Invalid;
    }
    collected_.truncate(collected_before);
    arguments_.truncate(invocation.first_argument);
    return is_valid;
}

void Expander::replace_predefined(const Macro& macro, Token& name) {
    uint32_t value = macro.value;
    if (macro.kind == MacroKind::Line) {
        const bool is_in_macro = diag::Sources::is_in_macro(name.location);
        value = context_.sources.position(is_in_macro ? files_.lexer().location() : name.location).line;
    } else if (macro.kind == MacroKind::File) {
        value = files_.current().string_number;
    }
    constexpr size_t most_digits = 10;
    char* const digits = context_.arena.make_array<char>(most_digits).data();
    name.kind = TokenKind::Number;
    name.characters = digits;
    name.length = static_cast<uint32_t>(std::to_chars(digits, digits + most_digits, value).ptr - digits);
    name.name = {};
}

bool Expander::take_left_parenthesis() {
    const Token token = next_unexpanded();
    if (token.kind != TokenKind::LeftParenthesis && !ends_input(token.kind)) {
        pending_.push_back(context_.arena, token);
    }
    return token.kind == TokenKind::LeftParenthesis;
}

bool Expander::collect_arguments(Invocation& invocation) {
    const uint32_t first_token = collected_.size();
    uint32_t argument_begin = first_token;
    uint32_t depth = 0;
    for (;;) {
        Token token = next_unexpanded();
        if (ends_input(token.kind) || token.kind == TokenKind::EndOfArgument || token.kind == TokenKind::Directive) {
            report_open_call(invocation, token);
            return false;
        }
        if (depth == 0 && (token.kind == TokenKind::Comma || token.kind == TokenKind::RightParenthesis)) {
            arguments_.push_back(context_.arena, {{argument_begin, collected_.size()}});
            argument_begin = collected_.size();
            if (token.kind == TokenKind::Comma) {
                continue;
            }
            invocation.site.end = token.span().end;
            return spend(collected_.size() - first_token + arguments_.size() - invocation.first_argument,
                         invocation.site);
        }
        if (token.kind == TokenKind::LeftParenthesis) {
            ++depth;
        } else if (token.kind == TokenKind::RightParenthesis) {
            --depth;
        } else if (token.kind == TokenKind::Identifier && macros_.may_be_macro(token)) {
            // The macro may have ended by the time that the argument is expanded.
            const Macro* macro = macros_.find(token.name);
            token.is_final = token.is_final || (macro != nullptr && macro->is_active);
        }
        if (collected_.size() - first_token == tokens_left_) {
            return spend(size_t{tokens_left_} + 1, invocation.site);
        }
        collected_.push_back(context_.arena, token);
    }
}

void Expander::report_open_call(const Invocation& invocation, const Token& found) {
    if (found.kind == TokenKind::Directive) {
        context_.diagnostics.report(directive_in_macro_call, found.span(), invocation.macro->name)
            .note(invocation.site, "the arguments start here");
    } else {
        context_.diagnostics.report(unterminated_macro_call, invocation.site, invocation.macro->name);
    }
    if (found.kind == TokenKind::EndOfArgument) {
        pending_.push_back(context_.arena, found);
    } else if (found.kind != TokenKind::Newline) {
        context_.diagnostics.stop();  // The arguments have swallowed code, and what is left would make no sense.
    }
}

bool Expander::check_argument_count(const Invocation& invocation) {
    const size_t wanted = invocation.macro->parameters.size();
    const size_t given = arguments_.size() - invocation.first_argument;
    const bool is_empty_list = given == 1 && tokens_of(arguments_.back().written).empty();
    if (given == wanted || (wanted == 0 && is_empty_list)) {
        return true;
    }
    context_.diagnostics
        .report(macro_argument_count, invocation.site, invocation.macro->name, wanted, wanted == 1 ? "" : "s",
                is_empty_list ? 0 : given)
        .note(invocation.macro->name_span, "it is defined here");
    return false;
}

/// Expands an argument as if it were the rest of the file.
void Expander::expand_argument(uint32_t index) {
    if (arguments_[index].is_expanded) {
        return;
    }
    arguments_[index].is_expanded = true;
    arguments_[index].expanded = arguments_[index].written;
    const std::span<const Token> written = tokens_of(arguments_[index].written);
    bool has_macro = false;
    for (const Token& token : written) {
        has_macro = has_macro || (token.kind == TokenKind::Identifier && macros_.may_be_macro(token));
    }
    if (!has_macro) {
        return;
    }
    pending_.push_back(context_.arena, {.kind = TokenKind::EndOfArgument});
    for (size_t at = written.size(); at-- > 0;) {
        pending_.push_back(context_.arena, written[at]);
    }
    const uint32_t begin = collected_.size();
    ++argument_depth_;
    for (Token token = next(); token.kind != TokenKind::EndOfArgument; token = next()) {
        collected_.push_back(context_.arena, token);
    }
    --argument_depth_;
    arguments_[index].expanded = {begin, collected_.size()};
}

/// Counts work against the limit, and returns whether it may be done.
bool Expander::spend(size_t tokens, Span span) {
    if (tokens > tokens_left_) {
        context_.exceed_limit(span, "tokens from macros", context_.limits.expanded_tokens, "expanded_tokens");
        tokens_left_ = 0;
        return false;
    }
    tokens_left_ -= static_cast<uint32_t>(tokens);
    return true;
}

}  // namespace sheen::front
