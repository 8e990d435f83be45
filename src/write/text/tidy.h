#pragma once

#include "ir/module.h"

// Rewrites that change no meaning. They undo what lowering spelled out, or add what a compiler of text insists on.

namespace sheen::write::text {

/// Gives the later uses of a value that was stored in a variable a load of that variable, so that `x = y = f()` and
/// `a[++i]` need no temporary. Where a choice passes on its own condition, as `a && b` does, it passes a constant.
/// `earlier_uses`, a count from before the last passes, often shows that there is nothing to do.
void reuse_stored_values(ir::Module& module, Arena& scratch, std::span<const uint32_t> earlier_uses = {});

/// For a language whose `out` and `inout` arguments are copied, as GLSL's are: passes the place itself where a
/// temporary is copied from it and back. The pointer may then have another storage class than the parameter.
void fold_argument_copies(ir::Module& module, Arena& scratch);

/// Gives a step to each counted loop whose body never reaches one, since its form demands it.
void complete_counted_loops(ir::Module& module);

/// Gives each function a `return` at its end, since compilers do not see that it is never reached. A `discard` in a
/// loop or a switch is followed by one too.
void end_with_returns(ir::Module& module, std::span<const ir::FunctionId> functions);

}  // namespace sheen::write::text
