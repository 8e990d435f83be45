#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Takes the offsets and strides out of all types, for a target that works them out for itself. Structs that differed
/// only in those become one type, so that copying between them is no operation. A block's own members keep their
/// offsets.
void erase_layouts(ir::Module& module);

}  // namespace sheen::passes
