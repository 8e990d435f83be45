#include "spirv/assemble/lexer.h"

#include <algorithm>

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

/// Whether a token certainly starts here, and is not the '=' that would make the id before it a result.
constexpr bool starts_plain_token(char character) {
    return character > ' ' && character != ';' && character != '=';
}

bool is_name(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, [](char each) { return is_word_character(each); });
}

TokenKind kind_of(std::string_view text) {
    switch (text.front()) {
        case '%':
            return is_name(text.substr(1)) ? TokenKind::Id : TokenKind::MalformedId;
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
      token_{at_} {
    at_ = skip_blanks(at_);
    advance();
}

bool Lexer::is_first_on_line() const {
    return std::find(previous_end_, token_.begin, line_break_) != token_.begin;
}

const char* Lexer::skip_blanks(const char* at) const {
    while (at != end_ && (is_in(white_space, *at) || *at == ';')) {
        at = *at == ';' ? std::find(at, end_, line_break_) : at + 1;
        if (static_cast<size_t>(end_ - at) >= VectorBlock::size) {
            at += VectorBlock::first_other_than<' '>(at);
        }
    }
    return at;
}

/// Nearly every token is a short name or id, followed by a space, by " = " or by a line break and indentation. Those
/// are read here a block at a time, with one check of the text's end.
void Lexer::advance() {
    constexpr size_t block = VectorBlock::size;
    constexpr ptrdiff_t farthest_look = 3 * block + 8;
    previous_end_ = token_.begin + token_.length;
    const char* const begin = at_;
    if (end_ - begin < farthest_look) {
        return read_any_token();
    }
    const char* end = begin + 1 + VectorBlock::first_outside_word(begin + 1);
    if (end == begin + 1 + block) {
        end += VectorBlock::first_outside_word(end);
    }
    const std::string_view text(begin, static_cast<size_t>(end - begin));
    TokenKind kind = TokenKind::Id;
    if (*begin != '%' || text.size() == 1) {
        if (!is_word_character(*begin)) {
            return read_any_token();
        }
        kind = looks_like_opcode(text) ? TokenKind::Opcode : TokenKind::Word;
    }
    const char* next = end + 1;
    if (*end == ' ') {
        if (next[0] == '=' && next[1] == ' ' && kind == TokenKind::Id) {
            kind = TokenKind::Result;
            next += 2;
        }
    } else if (*end == '\n' || *end == '\r') {
        next += *next == '\n' ? 1 : 0;
        next += VectorBlock::first_other_than<' '>(next);
    } else {
        return read_any_token();
    }
    if (!starts_plain_token(*next)) {
        return read_any_token();
    }
    token_ = {begin, static_cast<uint32_t>(text.size()), kind};
    at_ = next;
}

/// Separators count for nothing between quotes or after a backslash.
void Lexer::read_any_token() {
    if (at_ == end_) {
        token_ = {at_, 0, TokenKind::End};
        return;
    }
    const char* at = at_;
    bool is_quoted = false;
    while (at != end_ && (is_quoted || !is_in(separators, *at))) {
        is_quoted = is_quoted != (*at == '"');
        at += *at == '\\' && at + 1 != end_ ? 2 : 1;
        if (static_cast<size_t>(end_ - at) >= VectorBlock::size) {
            at += VectorBlock::first_outside_word(at);
        }
    }
    const std::string_view text(at_, std::max<size_t>(at - at_, 1));
    token_ = {at_, static_cast<uint32_t>(text.size()), is_quoted ? TokenKind::UnclosedString : kind_of(text)};
    at_ = skip_blanks(at_ + text.size());
    if (token_.kind == TokenKind::Id && at_ != end_ && *at_ == '=' && (at_ + 1 == end_ || is_in(separators, at_[1]))) {
        token_.kind = TokenKind::Result;
        at_ = skip_blanks(at_ + 1);
    }
}

}  // namespace sheen::spirv::assembly
