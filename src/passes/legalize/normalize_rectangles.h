#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Makes rectangle textures and images two-dimensional ones, and divides the coordinates of their lookups by their
/// size.
void normalize_rectangles(ir::Module& module);

}  // namespace sheen::passes
