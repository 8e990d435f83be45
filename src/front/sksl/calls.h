#pragma once

#include "front/check/context.h"
#include "front/check/overloads.h"

// How SkSL's calls differ from GLSL's.

namespace sheen::front::sksl {

/// The overload whose parameters the arguments are coerced to at the least cost, or nothing. No call is ambiguous: of
/// those that cost the same, the first that was declared is taken, and the built-in ones are declared first.
Overload find_cheapest_overload(Context& context, const OverloadSet& overloads, Expressions arguments);

/// Reports a call of `main`, and an `out` or `inout` argument that would have to be coerced.
bool check_chosen_overload(Context& context, const Identifier& name, const Overload& overload, Expressions arguments);

/// The last step for a call of a built-in function, in place of `finish_node`. A call with constant arguments is
/// folded only if its type holds the result: `sqrt(-1)` and `exp(100)` are no errors, but no constants either.
const Expression* finish_builtin_call(Context& context, BuiltinCallExpression* call);

}  // namespace sheen::front::sksl
