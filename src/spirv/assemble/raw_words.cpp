// The two ways to write what the grammar lacks or forbids: `!<integer>` and `OpUnknown`.

#include "spirv/assemble/assembler.h"

namespace sheen::spirv::assembly {
namespace {

constexpr diag::Error malformed_raw_word{"malformed-raw-word",
                                         "'{}' is not a raw word; write '!' and then an unsigned 32-bit integer"};
constexpr diag::Error name_among_raw_words{
    "name-among-raw-words", "after a raw word or 'OpUnknown', an operand is a number, a string or an id, not '{}'"};
constexpr diag::Error malformed_unknown{"malformed-op-unknown", "expected {}, as in 'OpUnknown(opcode, word count)'"};
constexpr diag::Error unknown_with_result{"op-unknown-with-result",
                                          "'OpUnknown' cannot be assigned; put '{}' among its operands"};
constexpr diag::Error unknown_too_short{"op-unknown-too-short", "'OpUnknown' was to have {} words, but ends after {}"};

/// A number with no type to go by takes one word, and its spelling says of which kind.
std::optional<NumberType> guess_type(std::string_view text) {
    if (text.find_first_of("0123456789+-.") != 0) {
        return std::nullopt;
    }
    if (text.find('.') != std::string_view::npos) {
        return float_word;
    }
    return text.starts_with('-') ? signed_word : unsigned_word;
}

}  // namespace

/// The alternate mode: from a raw word to the next instruction, the grammar has no say.
bool Assembler::read_raw_operands() {
    current_.is_complete = true;
    if (!read_raw_token()) {
        return false;
    }
    if (!current_.result_name.empty() && !current_.result) {
        write_result();
    }
    while (!token().ends_instruction()) {
        if (!read_raw_token()) {
            return false;
        }
    }
    return true;
}

bool Assembler::read_raw_token() {
    const std::string_view text = token().text();
    switch (token().kind) {
        case TokenKind::Id:
            read_id();
            return true;
        case TokenKind::String:
            return read_string();
        case TokenKind::RawWord:
            if (const std::optional<uint32_t> word = parse_word(text.substr(1))) {
                write_and_advance(*word);
                return true;
            }
            return fail(malformed_raw_word, span_of(text), quoted_token());
        default:
            if (const std::optional<NumberType> type = guess_type(text)) {
                return read_number(*type);
            }
            return check_token() && fail(name_among_raw_words, span_of(text), quoted_token());
    }
}

bool Assembler::expect_punctuation(std::string_view punctuation) {
    if (token().text() != punctuation) {
        return fail(malformed_unknown, gap(), diag::format_text(arena_, "'{}'", punctuation));
    }
    lexer_.advance();
    return true;
}

std::optional<uint32_t> Assembler::read_half_word(uint32_t least) {
    const std::optional<uint32_t> value = parse_word(token().text());
    if (!value || *value < least || *value > UINT16_MAX) {
        const Span span = token().ends_instruction() ? gap() : span_of(token().text());
        diagnostics_.report(malformed_unknown, span, diag::format_text(arena_, "a number from {} to 65535", least));
        return std::nullopt;
    }
    lexer_.advance();
    return value;
}

bool Assembler::read_unknown_instruction() {
    if (!current_.result_name.empty()) {
        return fail(unknown_with_result, span_of(current_.result_name), current_.result_name);
    }
    lexer_.advance();
    const std::optional<uint32_t> opcode = expect_punctuation("(") ? read_half_word(0) : std::nullopt;
    const std::optional<uint32_t> word_count = opcode && expect_punctuation(",") ? read_half_word(1) : std::nullopt;
    if (!word_count || !expect_punctuation(")")) {
        return false;
    }
    words_.push_back((*word_count << 16U) | *opcode);
    while (words_.size() - current_.start < *word_count) {
        if (token().ends_instruction()) {
            return fail(unknown_too_short, gap(), *word_count, words_.size() - current_.start);
        }
        if (!read_raw_token()) {
            return false;
        }
    }
    return check_end();
}

}  // namespace sheen::spirv::assembly
