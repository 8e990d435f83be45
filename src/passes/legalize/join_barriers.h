#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Adds the memory of each OpMemoryBarrier to a barrier of the workgroup that stands right beside it, and removes it.
/// Those that stand alone stay.
void join_barriers(ir::Module& module);

}  // namespace sheen::passes
