#pragma once

#include "diag/diagnostics.h"
#include "ir/module.h"
#include "passes/legalize/zero_stores.h"

namespace sheen::passes {

/// Sets each local variable to zero where it is declared, and each `out` parameter where its function starts, unless it
/// is assigned whole before anything could read it. A function that ends without a value returns zero.
void zero_locals(ir::Module& module, ZeroStyle style, diag::Diagnostics& diagnostics);

}  // namespace sheen::passes
