#pragma once

#include "front/check/context.h"

// The inputs and outputs that have an element for each vertex, and get their length from the stage.

namespace sheen::front {

struct PerVertexArrays;

/// Whether a variable with these qualifiers has an outer dimension that counts vertices (GLSL 4.60, section 4.3.4), or
/// a mesh's primitives.
bool is_per_vertex(ShaderStage stage, const Qualifiers& qualifiers);

/// Sizes a per-vertex array, or checks its size, now or when the layout comes. Reports, and returns false, if the
/// variable is not an array.
bool declare_per_vertex_array(Context& context, Variable& variable);

/// The layout at `span` has come, and the arrays that were declared before it get their length.
void size_waiting_arrays(Context& context, PerVertexArrays& arrays, uint32_t vertices, Span span);

}  // namespace sheen::front
