#pragma once

#include "passes/legalize/rewriter.h"

namespace sheen::passes {

/// Passes the one `Result` of an `If` through a variable, and so those of the choices that end its sides.
void spill_choice(Rewriter& builder, ir::ValueId result);

/// For a target that counts each `else if` as a level of nesting: cuts a long chain into several, each of which runs
/// if the one before it has reached its last `else`. Jumps must have been flattened.
void split_else_chains(ir::Module& module);

}  // namespace sheen::passes
