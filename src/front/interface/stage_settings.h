#pragma once

#include "front/check/context.h"
#include "front/interface/layout_qualifiers.h"

// The layout qualifiers that speak of the whole stage, and the arrays that they size.

namespace sheen::front {

/// Records those of `settings` that are about the stage. They must agree with earlier ones.
void apply_stage_settings(Context& context, const LayoutSettings& settings);

/// Reports a setting that the stage cannot do without, and fills in the defaults of the others.
void finish_stage_settings(Context& context);

/// Whether a variable with these qualifiers has an outer dimension that counts vertices (GLSL 4.60, section 4.3.4), or
/// a mesh's primitives.
bool is_per_vertex(ShaderStage stage, const Qualifiers& qualifiers);

/// Sizes a per-vertex array, or checks its size, now or when the layout comes. Reports, and returns false, if the
/// variable is not an array.
bool declare_per_vertex_array(Context& context, Variable& variable);

}  // namespace sheen::front
