#pragma once

#include "ir/module.h"

namespace sheen::write::sksl {

/// Passes a value through a variable where Skia would read it too late, or take it for a constant:
///
/// - Its rasterizer assigns `v = float2(v.y, v.x)` and `v.yz = v.xy` one component after the other.
/// - Its inliner puts an argument where the parameter is used, even after the function has changed a global in it.
/// - It folds `x != x`, which is how `isnan` is written, and refuses `x / 0.0`.
void add_temporaries(ir::Module& module, Arena& scratch);

}  // namespace sheen::write::sksl
