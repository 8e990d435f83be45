#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Makes `min`, `max` and `clamp` of floats give the other operand where one is a NaN.
void prefer_numbers(ir::Module& module);

}  // namespace sheen::passes
