#pragma once

#include "write/glsl/context.h"

namespace sheen::write::glsl {

/// ESSL wants a location on each of several color outputs. Those that lack one get the next that is free.
void assign_color_locations(Context& context);

/// Declares an input or an output, or redeclares a block of built-in ones.
void declare_varying(Context& context, ir::ValueId id);

}  // namespace sheen::write::glsl
