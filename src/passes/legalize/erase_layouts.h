#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Takes the offsets and strides out of all types, for a target that works them out for itself. Structs that differed
/// only in those become one type, so that copying between them is no operation. A block's own members keep their
/// offsets. In a module that copies and compares no aggregates, a struct that needs no other change is left as it is,
/// since nothing reads its layout from here on.
void erase_layouts(ir::Module& module);

}  // namespace sheen::passes
