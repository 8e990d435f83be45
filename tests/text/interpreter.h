#pragma once

#include <cstdint>
#include <optional>

#include "ir/module.h"

namespace sheen::testing {

/// What the global variable `trace` holds in the end.
using Outcome = uint32_t;

/// Runs a module's entry point, which computes with 32-bit integers, bools and their vectors. Gives nothing if that
/// takes more than `step_limit` instructions, and throws at any other operation.
std::optional<Outcome> interpret(const ir::Module& module, uint32_t step_limit);

}  // namespace sheen::testing
