#include "front/preprocess/token_shape.h"

namespace sheen::front {
namespace {

const char* skip_digits(const char* at) {
    while (is_digit(*at)) {
        ++at;
    }
    return at;
}

/// Unlike C's, a number has one point and one sign at most, so that `0xE+1` is a sum and `1.0.xx` a swizzle.
const char* skip_number(const char* at) {
    at = skip_digits(at);
    if (*at == '.') {
        at = skip_digits(at + 1);
    }
    if ((*at == 'e' || *at == 'E') && (at[1] == '+' || at[1] == '-')) {
        at += 2;
    }
    return Scanner::skip_word(at);
}

bool is_ascii(char character) {
    return static_cast<uint8_t>(character) < 0x80;
}

}  // namespace

TokenShape scan_string(const char* begin, const char* end) {
    const char* at = begin + 1;
    while (at < end && *at != '"' && *at != '\n' && (at[0] != '\\' || at[1] != '\n')) {
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    }
    const auto length = static_cast<uint32_t>(at - begin);
    return *at == '"' ? TokenShape{TokenKind::String, length + 1} : TokenShape{TokenKind::Stray, length};
}

TokenShape scan_literal(const char* at, const char* end) {
    if (is_digit(*at) || *at == '.') {
        return {TokenKind::Number, static_cast<uint32_t>(skip_number(at) - at)};
    }
    if (*at == '"') {
        return scan_string(at, end);
    }
    // A word in another script is one mistake.
    uint32_t length = 1;
    while (!is_ascii(at[0]) && !is_ascii(at[length])) {
        ++length;
    }
    return {TokenKind::Stray, length};
}

}  // namespace sheen::front
