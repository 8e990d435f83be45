#pragma once

#include "write/glsl/context.h"

// The built-ins of OpenGL that SPIR-V lacks, which the IR holds as ordinary variables with their `gl_` names.

namespace sheen::write::glsl {

/// If the target has this global built in, binds its name and returns true. ESSL 1.00 has every color output built in.
bool name_fixed_function(Context& context, ir::ValueId id);

/// Gives `gl_TexCoord` its size, and the colors their interpolation.
void redeclare_fixed_varying(Context& context, ir::ValueId id);

}  // namespace sheen::write::glsl
