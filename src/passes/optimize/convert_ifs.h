#pragma once

#include "ir/module.h"
#include "passes/optimize/context.h"

namespace sheen::passes {

/// Replaces an `If` whose sides are cheap, and safe to run where the source would not, with both sides and a choice of
/// values: Select, or LogicalAnd and LogicalOr for bools. `Flatten` raises the price that is paid for that, and
/// `DontFlatten` forbids it.
bool convert_ifs(ir::Module& module, OptimizeContext& context);

}  // namespace sheen::passes
