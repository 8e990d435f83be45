#pragma once

#include "cli/flags.h"

// Each takes the arguments of the program that it stands in for, and returns that program's exit code.

namespace sheen::compat {

int run_glslc(cli::Arguments arguments);
int run_glslang(cli::Arguments arguments);
int run_spirv_as(cli::Arguments arguments);
int run_spirv_dis(cli::Arguments arguments);
int run_spirv_val(cli::Arguments arguments);
int run_spirv_opt(cli::Arguments arguments);

}  // namespace sheen::compat
