#pragma once

#include <cstdint>
#include <string_view>

#include "base/interner.h"
#include "diag/span.h"

namespace sheen::front {

enum class TokenKind : uint8_t {
    End,
    Identifier,  ///< Keywords too: only the parser knows which words this version reserves.
    Number,      ///< Any run that starts like a number. `read_number` says what it is worth.
    String,      ///< With its quotes.
    Invalid,     ///< Stands where the preprocessor has reported an error; the parser adds none of its own.
    LeftParenthesis,
    RightParenthesis,
    LeftBracket,
    RightBracket,
    LeftBrace,
    RightBrace,
    Dot,
    Comma,
    Colon,
    Semicolon,
    Question,
    Plus,
    Minus,
    Star,
    Slash,
    Percent,
    ShiftLeft,
    ShiftRight,
    Ampersand,
    Bar,
    Caret,
    Tilde,
    Bang,
    Less,
    Greater,
    LessEqual,
    GreaterEqual,
    EqualEqual,
    BangEqual,
    AmpersandAmpersand,
    BarBar,
    CaretCaret,
    PlusPlus,
    MinusMinus,
    Equal,
    PlusEqual,
    MinusEqual,
    StarEqual,
    SlashEqual,
    PercentEqual,
    ShiftLeftEqual,
    ShiftRightEqual,
    AmpersandEqual,
    BarEqual,
    CaretEqual,
    // The rest never leave the preprocessor.
    Hash,
    HashHash,
    Newline,
};

struct Token {
    const char* characters = nullptr;  ///< Free of line continuations, and alive as long as the arena's contents.
    uint32_t length = 0;
    Location location = 0;
    Name name;  ///< Of an identifier.
    TokenKind kind = TokenKind::End;
    bool follows_space = false;

    std::string_view text() const {
        return {characters, length};
    }

    Span span() const {
        return {location, location + length};
    }
};

}  // namespace sheen::front
