#pragma once

#include "front/check/context.h"

// The rules of task and mesh shaders that other stages have no counterpart of (GL_EXT_mesh_shader).

namespace sheen::front {

/// Whether a mesh shader's output has one element for each primitive, and not for each vertex.
bool counts_primitives(const Qualifiers& qualifiers);

/// Checks a `taskPayloadSharedEXT` variable, in a stage that may have one.
void declare_task_payload(Context& context, const Variable& variable);

/// `EmitMeshTasksEXT` ends the shader, so each call must turn out to be a statement of its own.
void note_mesh_launch(Context& context, const Expression& call);
void note_mesh_launch_statement(Context& context, const Expression& call);

void finish_mesh_interface(Context& context);

}  // namespace sheen::front
