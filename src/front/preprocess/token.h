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
    Directive,        ///< A `#` that starts a line.
    Newline,          ///< The end of a directive.
    Stray,            ///< Characters that make no token. They are an error only where they are used.
    Parameter,        ///< In a macro's body; `name` holds its index.
    PastedParameter,  ///< Beside `##`, so that its argument is not expanded first.
    QuotedParameter,  ///< After `#`.
    EndOfMacro,
    EndOfArgument,
};

struct Token {
    const char* characters = nullptr;  ///< Free of line continuations, and alive as long as the arena's contents.
    uint32_t length = 0;
    Location location = 0;
    Name name;  ///< Of an identifier.
    TokenKind kind = TokenKind::End;
    bool follows_space = false;
    bool is_final = false;  ///< A macro's name that was met inside that macro, and is never expanded.

    std::string_view text() const {
        return {characters, length};
    }

    Span span() const {
        return {location, location + length};
    }
};

}  // namespace sheen::front
