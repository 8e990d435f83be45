#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace sheen::cli {

/// Ordered so that the larger of two stands for both.
enum class ExitStatus : uint8_t {
    Done = 0,
    Failed = 1,  ///< The input was refused, or a file could not be read or written.
    Usage = 2,   ///< The command line is wrong.
};

/// What went wrong, as a message for the user. Absent when nothing did.
using Problem = std::optional<std::string>;

std::string concat(std::initializer_list<std::string_view> pieces);

enum class Stream : uint8_t { Output, Error };

/// Whether the stream is a terminal whose user has not turned colour off.
bool terminal_wants_color(Stream stream = Stream::Error);

void print_to_standard_error(std::string_view text);

/// Prints "sheen: error: MESSAGE" and returns `status`.
ExitStatus fail(ExitStatus status, std::string_view message);

/// Prints to standard output, and reports it if that fails.
ExitStatus print(std::string_view text);

}  // namespace sheen::cli
