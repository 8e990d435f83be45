#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Removes the loads and the operations without effects whose results no function uses. Aliases must have been
/// resolved. With `keeps_ordered_loads`, those that are volatile or coherent stay. Returns what `count_uses`
/// would now.
std::span<const uint32_t> remove_unused_values(ir::Module& module, Arena& scratch, bool keeps_ordered_loads = false);

}  // namespace sheen::passes
