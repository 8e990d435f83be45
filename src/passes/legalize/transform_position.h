#pragma once

#include "diag/diagnostics.h"
#include "ir/module.h"

namespace sheen::passes {

/// OpenGL clips z to -w..w, and Vulkan to 0..w.
enum class DepthChange : uint8_t { None, ToVulkan, ToOpenGl };

struct PositionChange {
    bool flips_y = false;
    DepthChange depth = DepthChange::None;
};

/// Changes the position wherever a vertex, tessellation evaluation, geometry or mesh shader hands one on.
void transform_position(ir::Module& module, const PositionChange& change, diag::Diagnostics& diagnostics);

}  // namespace sheen::passes
