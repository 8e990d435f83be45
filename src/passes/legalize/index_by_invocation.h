#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// GLSL writes the vertices of a tessellation control shader only as `name[gl_InvocationID]`, with just that spelling.
/// So each write gets a load of the built-in of its own. Returns a write whose index may be something else, or none.
///
/// Aliases must have been resolved.
ir::ValueId index_by_invocation(ir::Module& module);

}  // namespace sheen::passes
