#pragma once

#include <string>
#include <string_view>

#include "cli/console.h"
#include "sheen/options.h"

// glslang's limits, and the `.conf` files that change them.

namespace sheen::compat {

/// Adds those of glslang's defaults that differ from glslc's.
void add_glslang_limits(CompileOptions& options);

cli::Problem add_configuration(CompileOptions& options, std::string_view text);

/// What `glslang -c` prints.
std::string default_configuration();

}  // namespace sheen::compat
