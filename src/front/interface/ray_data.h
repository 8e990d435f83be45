#pragma once

#include <cstdint>

#include "front/check/context.h"
#include "front/check/declared.h"
#include "front/interface/layout_qualifiers.h"

// What the ray tracing stages pass to each other, and the shader record (GL_EXT_ray_tracing, sections 4.3 and 4.4).

namespace sheen::front {

/// Checks a payload, callable data or a hit attribute, and gives it its location.
void check_ray_data(Context& context, Variable& variable, const DeclaredQualifiers& declared);
void check_ray_data_block(Context& context, Variable& variable, const DeclaredBlock& block);

/// The variable at `location` that is `outgoing`, which is `RayPayload` or `CallableData`, or its incoming twin.
/// Reports if there is none, and returns null.
Variable* find_ray_data(Context& context, Storage outgoing, int64_t location, Span span);

/// Turns a buffer block that has `layout(shaderRecordEXT)` into the shader record.
void make_shader_record(Context& context, Variable& variable, const LayoutSettings& settings);

/// Returns false if the declaration is not of the form `layout(primitive_culling);`.
bool declare_primitive_culling(Context& context, const DeclaredQualifiers& declared);

}  // namespace sheen::front
