#include "spirv/assemble/lexer.h"

#include <algorithm>
#include <bit>

#include "base/hash.h"
#include "base/scan.h"

namespace sheen::spirv::assembly {
namespace {

constexpr uint64_t bit_of(char character) {
    return uint64_t{1} << static_cast<unsigned>(character);
}

constexpr uint64_t white_space = bit_of(' ') | bit_of('\t') | bit_of('\n') | bit_of('\r');
constexpr uint64_t punctuation = bit_of('(') | bit_of(')') | bit_of(',');
constexpr uint64_t separators = white_space | punctuation | bit_of(';');

constexpr bool is_in(uint64_t set, char character) {
    const auto code = static_cast<uint8_t>(character);
    return code < 64 && ((set >> code) & 1U) != 0;
}

constexpr bool looks_like_opcode(std::string_view word) {
    return word.size() > 2 && word[0] == 'O' && word[1] == 'p' && word[2] >= 'A' && word[2] <= 'Z';
}

/// Skips indentation eight columns at a time. It may leave some at the end of the text.
const char* skip_indentation(const char* at, const char* end) {
    constexpr uint64_t eight_spaces = 0x2020202020202020;
    for (; end - at >= 8; at += 8) {
        const uint64_t differences = load_little_endian<uint64_t>(at) ^ eight_spaces;
        if (differences != 0) {
            return at + std::countr_zero(differences) / 8;
        }
    }
    return at;
}

TokenKind irregular_kind(std::string_view text) {
    switch (text.front()) {
        case '%':
            return TokenKind::MalformedId;
        case '!':
            return TokenKind::RawWord;
        case '"':
            return TokenKind::String;
        default:
            return looks_like_opcode(text) ? TokenKind::Opcode : TokenKind::Word;
    }
}

}  // namespace

Lexer::Lexer(std::string_view text)
    : at_(text.data()),
      end_(text.data() + text.size()),
      previous_end_(at_),
      line_break_(text.find('\n') == std::string_view::npos ? '\r' : '\n'),
      token_{text.substr(0, 0)} {
    at_ = skip_blanks(at_);
    advance();
}

inline const char* Lexer::skip_blanks(const char* at) const {
    if (end_ - at >= 2 && at[0] == ' ' && at[1] > ' ' && at[1] != ';') {
        return at + 1;
    }
    while (at != end_) {
        if (is_in(white_space, *at)) {
            at = skip_indentation(at + 1, end_);
        } else if (*at == ';') {
            at = std::find(at, end_, line_break_);
        } else {
            break;
        }
    }
    return at;
}

inline const char* Lexer::skip_name(const char* at) const {
    for (; static_cast<size_t>(end_ - at) >= VectorBlock::size; at += VectorBlock::size) {
        const size_t length = VectorBlock::first_outside_word(at);
        if (length != VectorBlock::size) {
            return at + length;
        }
    }
    return std::find_if_not(at, end_, is_word_character);
}

inline bool Lexer::is_token_end(const char* at) const {
    return at == end_ || is_in(separators, *at);
}

void Lexer::advance() {
    previous_end_ = token_.text.data() + token_.text.size();
    const char* const begin = at_;
    if (begin == end_) {
        token_ = {{begin, 0}, TokenKind::End};
        return;
    }
    const bool is_id = *begin == '%';
    const char* const name = is_id ? begin + 1 : begin;
    const char* const name_end = skip_name(name);
    if (name_end == name || !is_token_end(name_end)) {
        read_irregular_token();
        return;
    }
    const std::string_view text(begin, static_cast<size_t>(name_end - begin));
    const char* next = skip_blanks(name_end);
    TokenKind kind = TokenKind::Id;
    if (!is_id) {
        kind = looks_like_opcode(text) ? TokenKind::Opcode : TokenKind::Word;
    } else if (next != end_ && *next == '=' && is_token_end(next + 1)) {
        kind = TokenKind::Result;
        next = skip_blanks(next + 1);
    }
    token_ = {text, kind};
    at_ = next;
}

/// Anything but a plain name or id. Separators count for nothing between quotes or after a backslash.
void Lexer::read_irregular_token() {
    const char* at = at_;
    bool is_quoted = false;
    while (at != end_ && (is_quoted || !is_in(separators, *at))) {
        is_quoted = is_quoted != (*at == '"');
        at += *at == '\\' && at + 1 != end_ ? 2 : 1;
    }
    if (at == at_) {
        ++at;
    }
    const std::string_view text(at_, static_cast<size_t>(at - at_));
    token_ = {text, is_quoted ? TokenKind::UnclosedString : irregular_kind(text)};
    at_ = skip_blanks(at);
}

}  // namespace sheen::spirv::assembly
