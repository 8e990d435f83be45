#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// The forms of output that build systems read.

namespace sheen::cli {

/// Hexadecimal words with commas between them, and no line break after the last.
std::string list_words(std::span<const uint32_t> words, size_t words_per_line, std::string_view indent = "");

/// A path as make and Ninja read it in a rule.
std::string escape_for_make(std::string_view path);

/// One line. The target is already escaped.
std::string make_rule(std::string_view target, std::span<const std::string> files);

}  // namespace sheen::cli
