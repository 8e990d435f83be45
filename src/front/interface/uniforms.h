#pragma once

#include "front/check/context.h"
#include "front/check/declared.h"

// Uniforms outside blocks: samplers, images, subpass inputs, atomic counters and OpenGL's plain ones (GLSL 4.60,
// sections 4.3.5 and 4.4.6 to 4.4.8).

namespace sheen::front {

void check_uniform_variable(Context& context, Variable& variable, const DeclaredQualifiers& declared);

/// Reports an array of arrays of opaque types or of blocks, which Vulkan cannot bind. ESSL refuses only the blocks.
void check_descriptor_array(Context& context, const Variable& variable);

/// Reports the counters that overlap.
void finish_atomic_counters(Context& context);

}  // namespace sheen::front
