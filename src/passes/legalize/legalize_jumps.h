#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Turns any jumps into those that SPIR-V has, which write/spirv/writer.h lists. A jump that must leave several loops
/// or switches leaves one at a time, with a flag and its values as further results of each. It adds no variable, and
/// changes nothing where the jumps are legal.
void legalize_jumps(ir::Module& module, Arena& scratch);

}  // namespace sheen::passes
