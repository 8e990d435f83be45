#pragma once

#include "lower/context.h"

// SkSL's runtime effects as fragment shaders. docs/sksl.md has the contract with the host.

namespace sheen::lower {

/// The type of the uniform that stands for a child.
ir::TypeId lower_child_type(Context& context, front::TypeKind kind);

/// `eval`, `toLinearSrgb` or `fromLinearSrgb`. Each calls a function that is made when it is first needed.
ir::ValueId lower_effect_call(Context& context, const front::BuiltinCallExpression& call);

/// Adds the fragment shader's `main`, which calls the effect's.
ir::FunctionId wrap_effect(Context& context, ir::FunctionId effect);

}  // namespace sheen::lower
