#include "cli/console.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "cli/output_file.h"
#include "cli/system.h"

namespace sheen::cli {

namespace {

std::string_view current_program = "sheen";

}  // namespace

void set_program_name(std::string_view name) {
    current_program = name;
}

std::string_view program_name() {
    return current_program;
}

std::string concat(std::initializer_list<std::string_view> pieces) {
    std::string text;
    for (const std::string_view piece : pieces) {
        text += piece;
    }
    return text;
}

bool terminal_wants_color(Stream stream) {
    const char* no_color = std::getenv("NO_COLOR");
    const bool is_turned_off = no_color != nullptr && *no_color != '\0';
    return !is_turned_off && is_capable_terminal(stream == Stream::Output ? STDOUT_FILENO : STDERR_FILENO);
}

void print_to_standard_error(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

std::string error_line(std::string_view message) {
    return concat({current_program, ": error: ", message, "\n"});
}

ExitStatus fail(ExitStatus status, std::string_view message) {
    print_to_standard_error(error_line(message));
    return status;
}

ExitStatus print(std::string_view text) {
    if (const Problem problem = write_output("-", text)) {
        return fail(ExitStatus::Failed, *problem);
    }
    return ExitStatus::Done;
}

}  // namespace sheen::cli
