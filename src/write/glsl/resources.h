#pragma once

#include "write/glsl/context.h"

namespace sheen::write::glsl {

/// Declares a loose uniform, a sampler, an image, an atomic counter, or a uniform or storage block.
void declare_resource(Context& context, ir::ValueId id);

}  // namespace sheen::write::glsl
