#pragma once

#include <cstdint>
#include <span>

#include "front/preprocess/context.h"
#include "front/preprocess/files.h"
#include "front/preprocess/macro.h"

namespace sheen::front {

/// Gives the tokens of the current file with their macros replaced, as in C++. It passes directives on unread.
class Expander {
public:
    Expander(PreprocessorContext& context, MacroTable& macros, FileStack& files)
        : context_(context), macros_(macros), files_(files), tokens_left_(context.limits.expanded_tokens) {}

    Token next() {
        Token token = next_unexpanded();
        if (token.kind == TokenKind::Identifier && macros_.may_be_macro(token)) {
            expand(token);
        }
        return token;
    }

    Token next_unexpanded() {
        return pending_.empty() ? files_.lexer().next() : next_pending();
    }

    /// Whether the last token was part of a macro's replacement.
    bool is_in_replacement() const {
        return !active_.empty();
    }

    /// Drops what is left of the current directive, and of the macros used in it.
    void finish_directive();

private:
    /// Tokens in `collected_`.
    struct Range {
        uint32_t begin = 0;
        uint32_t end = 0;
    };

    struct Argument {
        Range written;
        Range expanded;
        bool is_expanded = false;
    };

    /// One use of a macro.
    struct Invocation {
        Macro* macro;
        Span site;
        uint32_t first_argument;  ///< In `arguments_`.
        bool follows_space;
    };

    Token next_pending();
    void expand(Token& token);
    bool start_expansion(Macro& macro, Token& name);
    void replace_predefined(const Macro& macro, Token& name);
    bool take_left_parenthesis();
    bool collect_arguments(Invocation& invocation);
    void report_open_call(const Invocation& invocation, const Token& found);
    bool check_argument_count(const Invocation& invocation);
    void expand_argument(uint32_t index);
    bool spend(size_t tokens, Span span);

    void push_replacement(const Invocation& invocation);
    void append_replacement(const Invocation& invocation, Location shift);
    std::span<const Token> operand_tokens(const Invocation& invocation, Token& item, Location shift);
    void paste(const Invocation& invocation, Token& left, const Token& right, Location definition);
    void quote(const Invocation& invocation, Token& item, Range argument);
    Location locate(const Invocation& invocation, Span definition);

    std::span<const Token> tokens_of(Range range) const {
        return collected_.span().subspan(range.begin, range.end - range.begin);
    }

    PreprocessorContext& context_;
    MacroTable& macros_;
    FileStack& files_;
    ArenaVector<Token> pending_;  ///< Read before the file, from the back.
    ArenaVector<Macro*> active_;  ///< One for each `EndOfMacro` in `pending_`.
    // Two stacks, shared by the invocations whose arguments are being expanded.
    ArenaVector<Token> collected_;
    ArenaVector<Argument> arguments_;
    uint32_t argument_depth_ = 0;
    uint32_t tokens_left_;
};

}  // namespace sheen::front
