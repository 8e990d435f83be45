// The programs of SPIRV-Tools. sheen's verbs have their flags, so only the exit codes differ.

#include "cli/verbs.h"
#include "compat/stand_ins.h"

namespace sheen::compat {
namespace {

using cli::ExitStatus;

// The assembler and the disassembler exit with their library's negative codes.
constexpr int invalid_text = 256 - 5;
constexpr int invalid_binary = 256 - 4;

int exit_code(ExitStatus status, int if_refused = 1) {
    if (status == ExitStatus::Refused) {
        return if_refused;
    }
    return status == ExitStatus::Done ? 0 : 1;
}

}  // namespace

int run_spirv_as(cli::Arguments arguments) {
    return exit_code(cli::run_as(arguments), invalid_text);
}

int run_spirv_dis(cli::Arguments arguments) {
    return exit_code(cli::run_dis(arguments), invalid_binary);
}

int run_spirv_val(cli::Arguments arguments) {
    return exit_code(cli::run_val(arguments));
}

int run_spirv_opt(cli::Arguments arguments) {
    return exit_code(cli::run_opt(arguments));
}

}  // namespace sheen::compat
