#pragma once

#include "front/check/context.h"
#include "front/tree/expression.h"

namespace sheen::front {

/// A call of one of the user's functions or a built-in: picks the overload (GLSL 4.60, section 6.1), converts and
/// checks the arguments, and records the call. Reports a name that is not a function. Arguments may be poison.
const Expression* check_call(Context& context, const Identifier& name, Expressions arguments, Span span);

/// Whether `function`, which the source calls `name`, takes the arguments. If not, reports why.
bool check_arguments_fit(Context& context, const Identifier& name, Function& function, Expressions arguments);

/// A call of `function`, which takes the arguments.
const Expression* make_user_call(Context& context, Function& function, Expressions arguments, Span span);

/// Whether this source has a built-in function of that name.
bool is_builtin_function(const Context& context, Name name);

/// Whether a built-in function has the name and the parameter types of `function`.
bool is_builtin_overload(Context& context, const Function& function);

}  // namespace sheen::front
