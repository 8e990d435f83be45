#pragma once

#include "ir/module.h"
#include "passes/optimize/context.h"

namespace sheen::passes {

/// Gives regions a simpler form that the same invocations run through together:
/// - code that is the only way through an `If` moves after it;
/// - a jump to where control goes after the `If` anyway becomes the end of its side;
/// - an `If` joins the one before it, if the side that was taken there decides it;
/// - a switch loses its empty clauses, and becomes a breakable block if only one way is left;
/// - a conditional `break` at the start of a loop without a test becomes the test.
bool tidy_regions(ir::Module& module, OptimizeContext& context);

}  // namespace sheen::passes
