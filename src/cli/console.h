#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace sheen::cli {

/// Ordered so that the larger of two stands for both. Each program has its own numbers for them.
enum class ExitStatus : uint8_t {
    Done,
    Refused,  ///< An input is wrong.
    Failed,   ///< A file could not be read or written, or memory ran out.
    Usage,    ///< The command line is wrong.
};

/// What messages start with: "sheen", or the name of the program that it stands in for.
void set_program_name(std::string_view name);
std::string_view program_name();

/// What went wrong, as a message for the user. Absent when nothing did.
using Problem = std::optional<std::string>;

std::string concat(std::initializer_list<std::string_view> pieces);

enum class Stream : uint8_t { Output, Error };

/// Whether the stream is a terminal whose user has not turned colour off.
bool terminal_wants_color(Stream stream = Stream::Error);

void print_to_standard_error(std::string_view text);

/// "sheen: error: MESSAGE", as a line.
std::string error_line(std::string_view message);

/// Prints that line, and returns `status`.
ExitStatus fail(ExitStatus status, std::string_view message);

/// Prints to standard output, and reports it if that fails.
ExitStatus print(std::string_view text);

}  // namespace sheen::cli
