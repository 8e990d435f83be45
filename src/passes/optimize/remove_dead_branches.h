#pragma once

#include "ir/module.h"
#include "passes/optimize/context.h"

namespace sheen::passes {

/// Removes what control never reaches, and the regions that are then left with one way through:
/// - the sides of an `If`, a `Switch` or a `NextIf` that a constant or an earlier test of the same value rules out;
/// - what follows a region that nothing leaves;
/// - loops that never repeat, and breakable blocks that are left only at their end;
/// - results and parameters that are given only one value.
bool remove_dead_branches(ir::Module& module, OptimizeContext& context);

}  // namespace sheen::passes
