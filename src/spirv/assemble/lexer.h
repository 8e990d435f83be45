#pragma once

#include <cstdint>
#include <string_view>

namespace sheen::spirv::assembly {

enum class TokenKind : uint8_t {
    // These three end the instruction before them.
    End,
    Result,  ///< A well-formed id and the '=' after it. The text is the id's.
    Opcode,  ///< Starts with "Op" and a capital, as no enumerant does.

    Id,
    MalformedId,
    RawWord,  ///< Starts with '!'.
    String,   ///< Starts with a quote.
    UnclosedString,
    Word,  ///< Anything else: a number, a name, a mask or one of "(,)".
};

struct Token {
    const char* begin = nullptr;
    uint32_t length = 0;
    TokenKind kind = TokenKind::End;

    std::string_view text() const {
        return {begin, length};
    }

    bool ends_instruction() const {
        return kind <= TokenKind::Opcode;
    }
};

/// Splits assembly into tokens, in place. The text needs no padding.
class Lexer {
public:
    explicit Lexer(std::string_view text);

    const Token& token() const {
        return token_;
    }

    /// Where the token before this one ended.
    const char* previous_end() const {
        return previous_end_;
    }

    /// Whether a line break lies between this token and the one before it.
    bool is_first_on_line() const;

    void advance();

private:
    const char* skip_blanks(const char* at) const;
    void read_any_token();

    const char* at_;
    const char* end_;
    const char* previous_end_;
    char line_break_;
    Token token_;
};

}  // namespace sheen::spirv::assembly
