#pragma once

#include <span>

#include "ir/module.h"

namespace sheen::passes {

/// By value: for a load of a counter in the body of a loop that counts up between constants, a number that it stays
/// below. It is never negative. The list lives in the module's arena.
std::span<const OptionalNumber> find_counter_bounds(ir::Module& module);

}  // namespace sheen::passes
