#include "cli/output_forms.h"

namespace sheen::cli {

std::string list_words(std::span<const uint32_t> words, size_t words_per_line, std::string_view indent) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text(indent);
    for (size_t index = 0; index < words.size(); ++index) {
        if (index != 0) {
            text += ',';
        }
        if (index != 0 && index % words_per_line == 0) {
            text += '\n';
            text += indent;
        }
        text += "0x";
        for (unsigned shift = 32; shift != 0; shift -= 4) {
            text += digits[(words[index] >> (shift - 4)) & 0xFU];
        }
    }
    return text;
}

std::string escape_for_make(std::string_view path) {
    std::string text;
    size_t backslashes = 0;
    for (const char character : path) {
        if (character == ' ' || character == '\t' || character == '#') {
            // The backslashes before it would otherwise escape the one that is added.
            text.append(backslashes + 1, '\\');
        } else if (character == '$') {
            text += '$';
        }
        backslashes = character == '\\' ? backslashes + 1 : 0;
        text += character;
    }
    return text;
}

std::string make_rule(std::string_view target, std::span<const std::string> files) {
    std::string rule(target);
    rule += ':';
    for (const std::string& file : files) {
        rule += ' ';
        rule += escape_for_make(file);
    }
    rule += '\n';
    return rule;
}

}  // namespace sheen::cli
