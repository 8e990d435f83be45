#pragma once

#include "cli/console.h"
#include "cli/flags.h"

// Each verb takes the arguments that follow its name, and has a row in the table in verbs.cpp.

namespace sheen::cli {

/// The first argument names the verb.
ExitStatus run_verb(Arguments arguments);

ExitStatus run_compile(Arguments arguments);
ExitStatus run_check(Arguments arguments);
ExitStatus run_as(Arguments arguments);
ExitStatus run_dis(Arguments arguments);
ExitStatus run_val(Arguments arguments);
ExitStatus run_opt(Arguments arguments);
ExitStatus run_reflect(Arguments arguments);
ExitStatus run_specialize(Arguments arguments);
ExitStatus print_version();

}  // namespace sheen::cli
