#pragma once

#include "ir/module.h"
#include "passes/optimize/context.h"

namespace sheen::passes {

/// Does without a breakable block whose early exits can be the ends of the regions in it. These come from inlined
/// returns and unrolled `continue`s.
///
///     { if (c) { a; exit; } b; }        if (c) { a; } else { b; }
///     { for (...) { ... exit; } }       for (...) { ... break; }
bool remove_early_exits(ir::Module& module, OptimizeContext& context);

}  // namespace sheen::passes
