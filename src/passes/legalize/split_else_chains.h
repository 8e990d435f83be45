#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// For a target that counts each `else if` as a level of nesting: cuts a long chain into several, each of which runs
/// if the one before it has reached its last `else`. Jumps must have been flattened.
void split_else_chains(ir::Module& module);

}  // namespace sheen::passes
