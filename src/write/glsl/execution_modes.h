#pragma once

#include "write/glsl/context.h"

namespace sheen::write::glsl {

/// The `layout(...) in;` and `layout(...) out;` of the stage.
void write_execution_modes(Context& context);

}  // namespace sheen::write::glsl
