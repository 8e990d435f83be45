#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/scan.h"
#include "front/preprocess/token.h"

namespace sheen::front {

/// What the characters of a token say by themselves.
struct TokenShape {
    TokenKind kind;
    uint32_t length;
};

/// The tokens that can start with one character. `End` stands for none.
struct TokenStart {
    TokenKind alone = TokenKind::Stray;
    TokenKind doubled = TokenKind::End;
    TokenKind with_equal = TokenKind::End;
    TokenKind doubled_with_equal = TokenKind::End;
};

inline constexpr std::array<TokenStart, 256> token_starts = [] {
    using enum TokenKind;
    std::array<TokenStart, 256> starts;
    for (char character = '0'; character <= 'z'; ++character) {
        if (is_word_character(character)) {
            starts[static_cast<uint8_t>(character)] = {is_digit(character) ? Number : Identifier};
        }
    }
    starts['"'] = {String};
    starts['('] = {LeftParenthesis};
    starts[')'] = {RightParenthesis};
    starts['['] = {LeftBracket};
    starts[']'] = {RightBracket};
    starts['{'] = {LeftBrace};
    starts['}'] = {RightBrace};
    starts['.'] = {Dot};
    starts[','] = {Comma};
    starts[':'] = {Colon};
    starts[';'] = {Semicolon};
    starts['?'] = {Question};
    starts['~'] = {Tilde};
    starts['#'] = {Hash, HashHash};
    starts['+'] = {Plus, PlusPlus, PlusEqual};
    starts['-'] = {Minus, MinusMinus, MinusEqual};
    starts['*'] = {Star, End, StarEqual};
    starts['/'] = {Slash, End, SlashEqual};
    starts['%'] = {Percent, End, PercentEqual};
    starts['!'] = {Bang, End, BangEqual};
    starts['='] = {Equal, EqualEqual};
    starts['&'] = {Ampersand, AmpersandAmpersand, AmpersandEqual};
    starts['|'] = {Bar, BarBar, BarEqual};
    starts['^'] = {Caret, CaretCaret, CaretEqual};
    starts['<'] = {Less, ShiftLeft, LessEqual, ShiftLeftEqual};
    starts['>'] = {Greater, ShiftRight, GreaterEqual, ShiftRightEqual};
    return starts;
}();

/// The string that the character at `begin` opens. If a line break or a continuation comes first, a stray run up to it.
TokenShape scan_string(const char* begin, const char* end);

/// The shape of a number, a string or a stray run, as `scan_token` has it.
TokenShape scan_literal(const char* at, const char* end);

inline TokenStart token_start(const char* at) {
    return token_starts[static_cast<uint8_t>(*at)];
}

inline bool is_punctuator(const char* at) {
    const TokenKind kind = token_start(at).alone;
    return kind >= TokenKind::LeftParenthesis && kind <= TokenKind::Hash &&
           (kind != TokenKind::Dot || !is_digit(at[1]));
}

inline TokenShape scan_punctuator(const char* at) {
    const TokenStart start = token_start(at);
    if (at[1] != at[0] && at[1] != '=') {
        return {start.alone, 1};
    }
    if (at[1] == at[0] && start.doubled != TokenKind::End) {
        const bool has_equal = at[2] == '=' && start.doubled_with_equal != TokenKind::End;
        return has_equal ? TokenShape{start.doubled_with_equal, 3} : TokenShape{start.doubled, 2};
    }
    if (at[1] == '=' && start.with_equal != TokenKind::End) {
        return {start.with_equal, 2};
    }
    return {start.alone, 1};
}

/// The longest token at `at`, in padded text that ends at `end`. It knows no white space, comments or continuations.
inline TokenShape scan_token(const char* at, const char* end) {
    if (token_start(at).alone == TokenKind::Identifier) {
        return {TokenKind::Identifier, static_cast<uint32_t>(Scanner::skip_word(at) - at)};
    }
    return is_punctuator(at) ? scan_punctuator(at) : scan_literal(at, end);
}

}  // namespace sheen::front
