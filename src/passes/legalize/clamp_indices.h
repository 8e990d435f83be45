#pragma once

#include "diag/diagnostics.h"
#include "ir/module.h"

namespace sheen::passes {

/// Keeps every index into an array, a vector or a matrix inside it. One whose bound a shader cannot know is refused.
void clamp_indices(ir::Module& module, diag::Diagnostics& diagnostics);

}  // namespace sheen::passes
