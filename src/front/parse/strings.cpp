// String literals (GL_EXT_debug_printf, its changes to section 3.1).

#include "front/parse/strings.h"

#include <algorithm>
#include <cstddef>

namespace sheen::front {
namespace {

constexpr diag::Error invalid_escape{"invalid-escape", "the escape sequence '{}' {}"};

constexpr unsigned past_a_byte = 256;

/// What follows a backslash.
struct Escape {
    size_t length = 0;  ///< Zero if it is no escape sequence.
    unsigned value = 0;
};

unsigned digit_value(char character) {
    constexpr std::string_view digits = "0123456789abcdefABCDEF";
    const size_t place = digits.find(character);
    if (place == std::string_view::npos) {
        return past_a_byte;
    }
    return static_cast<unsigned>(place < 16 ? place : place - 6);
}

Escape read_digits(std::string_view text, unsigned base) {
    Escape escape;
    for (; escape.length < text.size() && digit_value(text[escape.length]) < base; ++escape.length) {
        escape.value = std::min(escape.value * base + digit_value(text[escape.length]), past_a_byte);
    }
    return escape;
}

Escape read_escape(std::string_view text) {
    constexpr std::string_view letters = "'\"?\\abfnrtv";
    constexpr std::string_view meanings = "'\"?\\\a\b\f\n\r\t\v";
    if (const size_t place = text.empty() ? letters.size() : letters.find(text[0]); place < letters.size()) {
        return {1, static_cast<unsigned>(meanings[place])};
    }
    if (!text.starts_with('x')) {
        return read_digits(text.substr(0, 3), 8);
    }
    const Escape digits = read_digits(text.substr(1), 16);
    return {digits.length == 0 ? 0 : digits.length + 1, digits.value};
}

std::string_view fault_of(Escape escape) {
    if (escape.length == 0) {
        return R"(does not exist; a backslash is written '\\')";
    }
    if (escape.value == 0) {
        return "gives a zero, which a string in SPIR-V cannot hold";
    }
    return escape.value >= past_a_byte ? "does not fit in a byte" : "";
}

}  // namespace

std::optional<std::string_view> read_string(Context& context, const Token& literal) {
    const std::string_view text = literal.text().substr(1, literal.text().size() - 2);
    ArenaVector<char> characters;
    characters.reserve(context.arena, text.size());
    for (size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\\') {
            characters.push_back(context.arena, text[at]);
            continue;
        }
        const Escape escape = read_escape(text.substr(at + 1));
        if (const std::string_view fault = fault_of(escape); !fault.empty()) {
            const std::string_view written = text.substr(at, 1 + std::max<size_t>(escape.length, 1));
            context.report(invalid_escape, literal.span(), written, fault);
            return std::nullopt;
        }
        characters.push_back(context.arena, static_cast<char>(escape.value));
        at += escape.length;
    }
    return std::string_view(characters.begin(), characters.size());
}

}  // namespace sheen::front
