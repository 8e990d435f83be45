#pragma once

#include "front/check/context.h"

// `gl_FragColor`, `gl_FragData`, and their twins of GL_EXT_blend_func_extended (GLSL 4.60, section 7.1.7).

namespace sheen::front {

/// Gives one of those outputs its place.
void declare_color_output(Context& context, Variable& variable);

/// Checks a write to one of them, or to an output that the source declares. `root` is the variable of `target`.
bool check_color_write(Context& context, const Expression& target, const Variable& root);

/// Leaves one output at each location.
void finish_color_outputs(Context& context);

}  // namespace sheen::front
