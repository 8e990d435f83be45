#pragma once

#include "diag/diagnostics.h"
#include "ir/module.h"

namespace sheen::passes {

/// Makes every loop a `CountedLoop` that ends within `most_iterations`. One of another form goes inside such a loop,
/// and leaves it by its own test. Where no bound is found it gets `fallback`, or an error if that is zero.
///
/// Jumps must have been flattened, and must be again.
void count_loops(ir::Module& module, uint32_t fallback, diag::Diagnostics& diagnostics);

}  // namespace sheen::passes
