#pragma once

#include "lower/builtin_table.h"
#include "lower/context.h"

// GL_KHR_shader_subgroup, its rotations, and GL_ARB_shader_ballot.

namespace sheen::lower {

ir::ValueId lower_subgroup_call(Context& context, const front::BuiltinCallExpression& call, Recipe recipe);

/// Reads `gl_SubGroupEqMaskARB` or one of its kin, whose variable is a `uvec4`, as the `uint64_t` that it is in GLSL.
ir::ValueId pack_ballot(Context& context, ir::ValueId ballot);

}  // namespace sheen::lower
