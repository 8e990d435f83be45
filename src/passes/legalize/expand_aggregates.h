#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Rewrites `Equal` and `Relayout` as operations on the parts of their operands. A large type gets a function of its
/// own, with a loop if it is an array, so that the result is linear in the number of types and not in their sizes.
void expand_aggregates(ir::Module& module, bool has_copy_logical);

}  // namespace sheen::passes
