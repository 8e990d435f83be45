#pragma once

#include <span>

#include "cli/compile_settings.h"

namespace sheen::cli {

/// The flags of `compile` and `check` that say what is made of the inputs, and that the other verbs lack.
std::span<const Flag<CompileSettings>> batch_flags();

/// Refuses those that do not go together.
Problem check_batch_flags(const CompileSettings& settings);

}  // namespace sheen::cli
