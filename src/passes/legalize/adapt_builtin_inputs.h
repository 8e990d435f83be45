#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Gives the built-in inputs of a shader for OpenGL the same values under Vulkan.
///
/// Both put the clip-space y of -1 in the first row, so window coordinates agree unless `is_flipped`: the position's y
/// is negated. Where `gl_FragCoord.y` must count from the other edge, the loose uniform `sheen_FramebufferHeight` is
/// added.
void adapt_builtin_inputs(ir::Module& module, bool is_flipped);

/// Makes derivatives and offsets point towards the first row. `adapt_builtin_inputs` includes this and the next.
void reverse_vertical_directions(ir::Module& module);

/// Gives a fragment shader Vulkan's origin and pixel centres, and leaves its code alone.
void use_vulkan_modes(ir::Module& module);

}  // namespace sheen::passes
