#include "front/preprocess/lexer.h"

#include "base/encoding.h"
#include "base/hash.h"
#include "front/preprocess/token_shape.h"

namespace sheen::front {
namespace {

constexpr diag::Error token_too_long{"token-too-long", "this {} has {} characters, and {} allows at most {}"};

constexpr uint32_t longest_essl_token = 1024;

/// WebGL 1 and 2, "Maximum GLSL Token Size"; ESSL 3.00, section 3.8.
void check_long_token(const PreprocessorContext& context, const Token& token) {
    const Language& language = context.language;
    const bool is_limited =
        language.is_webgl() || (language.rules == Rules::OpenGl && language.is_es() && language.version >= 300);
    const bool is_webgl1 = language.rules == Rules::WebGl1;
    const uint32_t longest = is_webgl1 ? always_short_token : longest_essl_token;
    if (is_limited && token.length > longest) {
        context.diagnostics.report(token_too_long, token.span(), token.kind == TokenKind::Identifier ? "name" : "token",
                                   token.length, is_webgl1 ? "WebGL 1" : "ESSL", longest);
        // Each use of a name would be one more error.
        context.diagnostics.stop();
    }
}

bool is_continuation(const char* at) {
    return at[0] == '\\' && at[1] == '\n';
}

const char* after_continuations(const char* at) {
    while (is_continuation(at)) {
        at += 2;
    }
    return at;
}

}  // namespace

/// Takes the common tokens by the shortest way, and leaves everything else to `next_in_general`.
Token Lexer::next() {
    // Which kind of token comes is hard to predict, so those branches wait for no table, and for one load only.
    const bool has_one_space = cursor_[0] == ' ';
    const char* at = cursor_ + (has_one_space ? 1 : 0);
    char first = static_cast<char>(load_little_endian<uint16_t>(cursor_) >> (has_one_space ? 8U : 0U));
    while (first <= ' ' && (first == ' ' || first == '\t' || (first == '\n' && !is_in_directive_))) {
        at += 1 + VectorBlock::first_other_than<' '>(at + 1);
        first = *at;
    }
    const bool follows_space = at != cursor_;
    if (is_letter(first) || first == '_') {
        const char* const word_end = Scanner::skip_word(at);
        if (*word_end != '\\' && word_end - at <= always_short_token) {
            const std::string_view word(at, word_end - at);
            cursor_ = word_end;
            return {at,
                    static_cast<uint32_t>(word.size()),
                    location_of(at),
                    context_->names.intern_padded(word),
                    TokenKind::Identifier,
                    follows_space};
        }
    } else if (is_punctuator(at) && first != '/' && first != '#') {
        const TokenShape shape = scan_punctuator(at);
        if (at[shape.length] != '\\') {
            cursor_ = at + shape.length;
            return {at, shape.length, location_of(at), {}, shape.kind, follows_space};
        }
    } else if (is_digit(first)) {
        const TokenShape shape = scan_literal(at, end_);
        if (at[shape.length] != '\\' && shape.length <= always_short_token) {
            cursor_ = at + shape.length;
            return {at, shape.length, location_of(at), {}, shape.kind, follows_space};
        }
    }
    return next_in_general();
}

Token Lexer::read_token(const char* at, bool follows_space) {
    const TokenShape shape = scan_token(at, end_);
    Token token{at, shape.length, location_of(at), {}, shape.kind, follows_space};
    cursor_ = at + shape.length;
    if (*cursor_ == '\\') {
        join_continued_token(token);
    }
    if (token.length > always_short_token) [[unlikely]] {
        check_long_token(*context_, token);
    }
    if (token.kind == TokenKind::Identifier) {
        token.name = context_->names.intern_padded(token.text());
    }
    return token;
}

Token Lexer::next_in_general() {
    const bool opens_file = cursor_ == begin_ && !is_in_directive_;
    bool is_line_start = opens_file;
    bool follows_space = false;
    const char* at = cursor_;
    for (;;) {
        const char* const gap = at;
        while (*at == ' ' || *at == '\t' || *at == '\v' || *at == '\f') {
            ++at;
        }
        if (*at == '\n' && !is_in_directive_) {
            is_line_start = true;
            ++at;
        } else if (*at == '/') {
            at = skip_comment(at);
        }
        if (at != gap) {
            follows_space = true;
        } else if (is_continuation(at)) {
            at = skip_continuations(at);
        } else {
            break;
        }
    }
    if (at == end_ || *at == '\n') {
        // The cursor stays, so that both tokens repeat and stand right after the last real one.
        return {cursor_, 0, location(), {}, is_in_directive_ ? TokenKind::Newline : TokenKind::End};
    }
    Token token = read_token(at, follows_space);
    if (is_line_start && token.kind == TokenKind::Hash) {
        token.kind = TokenKind::Directive;
        is_in_directive_ = true;
        directive_opens_file_ = opens_file;
    }
    return token;
}

/// Reads `token` again from a copy that has no continuations, doubling the copy until it holds the whole token.
void Lexer::join_continued_token(Token& token) {
    const char* const resumption = after_continuations(cursor_);
    const bool may_go_on = token.characters[0] == '"' || (*resumption != ' ' && *resumption != '\t');
    if (resumption == cursor_ || !may_go_on) {
        return;
    }
    const char* const begin = token.characters;
    constexpr size_t lookahead = 2;
    for (size_t capacity = 2 * (token.length + lookahead);; capacity *= 2) {
        char* const copy = allocate_padded(context_->arena, capacity).data();
        size_t size = 0;
        for (const char* at = begin; size < capacity && at < end_; at = after_continuations(at + 1)) {
            copy[size++] = *at;
        }
        copy[size] = '\0';
        const TokenShape shape = scan_token(copy, copy + size);
        if (size < capacity || shape.length + lookahead <= size) {
            token.characters = copy;
            token.length = shape.length;
            token.kind = shape.kind;
            break;
        }
    }
    cursor_ = begin;
    for (uint32_t index = 0; index < token.length; ++index) {
        cursor_ = skip_continuations(cursor_) + 1;
    }
}

bool Lexer::take_adjacent(char character) {
    if (*after_continuations(cursor_) != character) {
        return false;
    }
    cursor_ = skip_continuations(cursor_) + 1;
    return true;
}

std::optional<std::string_view> Lexer::read_until(char closer) {
    const char* at = cursor_;
    while (at < end_ && *at != closer && *at != '\n') {
        ++at;
    }
    if (*at != closer) {
        return std::nullopt;
    }
    const std::string_view text(cursor_, at - cursor_);
    cursor_ = at + 1;
    return text;
}

}  // namespace sheen::front
