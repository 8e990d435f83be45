#pragma once

#include "front/builtins/signature.h"
#include "front/check/context.h"

// Passing arguments to the overload that was chosen for them (GLSL 4.60, section 6.1.1).

namespace sheen::front {

/// Converts an `in` argument to `type`, and records how the call uses the argument. Returns poison after an error.
const Expression* pass_argument(Context& context, const Expression* argument, const Type* type, Direction direction);

/// The argument of a call that failed is used all the same, so that it earns no warning.
void abandon_arguments(Expressions arguments);

}  // namespace sheen::front
