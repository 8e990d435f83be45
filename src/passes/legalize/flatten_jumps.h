#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Leaves only the jumps that C has, given that a `Breakable` is written as a loop that runs once:
/// - the terminator of a region's own block, which names that region;
/// - `break`: an `Exit` of the innermost loop, switch or breakable block;
/// - `continue`: a `Next` in the body of the innermost loop, with no breakable block between.
///
/// A loop's init counts as standing before the loop. Any other jump sets a flag, which is tested on the way out. Block
/// values must have been spilled.
void flatten_jumps(ir::Module& module, Arena& scratch);

}  // namespace sheen::passes
