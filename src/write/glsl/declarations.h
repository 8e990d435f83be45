#pragma once

#include "write/glsl/context.h"

namespace sheen::write::glsl {

/// Writes all that stands between the header and the functions.
void write_declarations(Context& context);

}  // namespace sheen::write::glsl
