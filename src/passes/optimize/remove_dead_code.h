#pragma once

#include "ir/module.h"
#include "passes/optimize/context.h"

namespace sheen::passes {

/// Keeps only what an effect depends on. So it removes unused values, results, parameters of loops, local variables
/// that are only written, calls without effects and regions that do nothing, also where they use each other in a cycle.
/// A loop that has a way out is taken to end: GLSL leaves it to the platform what an endless one does.
bool remove_dead_code(ir::Module& module, OptimizeContext& context);

}  // namespace sheen::passes
