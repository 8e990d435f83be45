#pragma once

#include "cli/compile_settings.h"

namespace sheen::cli {

/// Compiles or checks the inputs on the threads that the settings ask for. It goes on after a failure, so that one run
/// shows every error, and prints in the order of the inputs.
ExitStatus run_batch(const CompileSettings& settings);

}  // namespace sheen::cli
