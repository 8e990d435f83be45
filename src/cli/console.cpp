#include "cli/console.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "cli/output_file.h"

namespace sheen::cli {

std::string concat(std::initializer_list<std::string_view> pieces) {
    std::string text;
    for (const std::string_view piece : pieces) {
        text += piece;
    }
    return text;
}

bool terminal_wants_color(Stream stream) {
    const char* no_color = std::getenv("NO_COLOR");
    const char* terminal = std::getenv("TERM");
    const bool is_turned_off = no_color != nullptr && *no_color != '\0';
    const bool is_capable = terminal != nullptr && std::string_view(terminal) != "dumb";
    return !is_turned_off && is_capable && isatty(stream == Stream::Output ? STDOUT_FILENO : STDERR_FILENO) != 0;
}

void print_to_standard_error(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

ExitStatus fail(ExitStatus status, std::string_view message) {
    print_to_standard_error(concat({"sheen: error: ", message, "\n"}));
    return status;
}

ExitStatus print(std::string_view text) {
    if (const Problem problem = write_output("-", text)) {
        return fail(ExitStatus::Failed, *problem);
    }
    return ExitStatus::Done;
}

}  // namespace sheen::cli
