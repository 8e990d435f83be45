#pragma once

#include <optional>

#include "cli/compile_settings.h"

namespace sheen::cli {

/// Reads the command line of `compile`, `check` or glslc. Gives a status if that is all there is to do: the command
/// line is wrong, or asks only for the help, the version or the limits.
std::optional<ExitStatus> read_compile_command(std::string_view verb, std::string_view help, Arguments arguments,
                                               CompileSettings& settings);

}  // namespace sheen::cli
