#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Gives the loops of a lifted module the form of a `CountedLoop`, where they count from one constant to another.
/// SPIR-V has such a counter as a phi, or as a variable that is set before the loop. There must be no aliases.
void recover_counted_loops(ir::Module& module, Arena& scratch);

}  // namespace sheen::passes
