#pragma once

#include "lower/context.h"

// Ray tracing and ray queries. SPIR-V never loads a ray query, so its value is the pointer to it.

namespace sheen::lower {

/// The capability that gives this shader what both extensions have, such as acceleration structures.
spirv::Capability ray_capability(const front::Language& language);

/// Asks for what `layout(primitive_culling)` needs.
void require_for_rays(Context& context);

/// `traceRayEXT` or `executeCallableEXT`.
ir::ValueId lower_shader_call(Context& context, const front::BuiltinCallExpression& call, ir::Opcode opcode);

/// A function that asks a ray query about its candidate or its committed intersection.
ir::ValueId lower_intersection_query(Context& context, const front::BuiltinCallExpression& call, ir::Opcode opcode);

}  // namespace sheen::lower
