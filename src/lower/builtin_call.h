#pragma once

#include "lower/context.h"

namespace sheen::lower {

/// Evaluates the arguments from left to right, and makes the call. Returns its value, in the type that `lower_type`
/// gives the expression, or none if that is void. The caller marks the precision of that value.
ir::ValueId lower_builtin_call(Context& context, const front::BuiltinCallExpression& call);

}  // namespace sheen::lower
