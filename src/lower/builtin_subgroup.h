#pragma once

#include "front/builtins/builtin_variable.h"
#include "lower/builtin_table.h"
#include "lower/context.h"

// GL_KHR_shader_subgroup, its rotations, and GL_ARB_shader_ballot.

namespace sheen::lower {

ir::ValueId lower_subgroup_call(Context& context, const front::BuiltinCallExpression& call, Recipe recipe);

constexpr bool is_subgroup_variable(front::BuiltinVariable builtin) {
    return builtin >= front::BuiltinVariable::NumSubgroups && builtin <= front::BuiltinVariable::SubgroupLtMask;
}

/// Tracing a ray or calling a shader may move an invocation to another subgroup.
bool varies_while_running(front::BuiltinVariable builtin, ShaderStage stage);

/// Asks for the capability of a subgroup variable. Gives the pointer that it has under its other name, or none.
ir::ValueId prepare_subgroup_variable(Context& context, const front::Variable& variable);

/// Reads `gl_SubGroupEqMaskARB` or one of its kin, whose variable is a `uvec4`, as the `uint64_t` that it is in GLSL.
ir::ValueId pack_ballot(Context& context, ir::ValueId ballot);

}  // namespace sheen::lower
