#pragma once

#include "diag/diagnostics.h"
#include "ir/module.h"
#include "passes/legalize/zero_stores.h"

namespace sheen::passes {

/// Starts the private variables, the shared ones and the outputs at zero, unless the entry point assigns one whole
/// before anything could read it. Of the built-in outputs, it takes a vertex shader's position and those that the code
/// writes.
void zero_globals(ir::Module& module, ZeroStyle style, diag::Diagnostics& diagnostics);

/// The same for the private variables alone.
void zero_private_globals(ir::Module& module, ZeroStyle style, diag::Diagnostics& diagnostics);

}  // namespace sheen::passes
