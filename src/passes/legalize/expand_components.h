#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Rewrites `Construct`, `PerColumn` and `StoreSwizzle` as operations on single columns and components.
void expand_components(ir::Module& module, bool keeps_swizzled_stores = false);

}  // namespace sheen::passes
