#pragma once

#include <vector>

#include "cli/console.h"
#include "sheen/reflection.h"

// The values of `--set-spec-const-default-value`, in spirv-opt's spelling.

namespace sheen::cli {

/// Adds those of "ID:VALUE ID:VALUE".
Problem add_default_values(std::vector<SpecializationValue>& values, std::string_view text);

/// Spells the values as the library reads them, which depends on the types of the module's constants. What fits no
/// type is left for the library to report.
Problem respell_default_values(const Binary& module, std::vector<SpecializationValue>& values);

}  // namespace sheen::cli
