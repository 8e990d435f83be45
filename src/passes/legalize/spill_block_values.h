#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Passes in variables the values that jumps pass: a jump stores them, and each `Result`, and each `Parameter` of a
/// region's block, becomes a load. All are loaded before any is stored again, so the copies stay parallel.
///
/// Only a choice keeps its value: an `If` with one result, which is left only at the ends of its two blocks.
void spill_block_values(ir::Module& module, Arena& scratch);

}  // namespace sheen::passes
