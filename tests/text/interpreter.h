#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "ir/module.h"

namespace sheen::testing {

/// The first component of each global variable, by name.
using Outcome = std::map<std::string, uint32_t>;

/// Runs a module's entry point, which computes with 32-bit integers, bools and their vectors. Gives nothing if that
/// takes more than `step_limit` instructions, and throws at any other operation.
std::optional<Outcome> interpret(const ir::Module& module, uint32_t step_limit);

}  // namespace sheen::testing
