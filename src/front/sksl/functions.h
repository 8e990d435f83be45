#pragma once

#include "front/check/context.h"
#include "front/check/declared.h"

// How SkSL's declarations of functions differ from GLSL's.

namespace sheen::front::sksl {

/// Checks a parameter's modifiers and type. Returns the type, or poison.
const Type* check_parameter(Context& context, const Declarator& parameter);

/// Checks a function's modifiers and return type. Returns the type, or poison.
const Type* check_result(Context& context, const Declarator& result);

/// Reports a function with the name and the parameter types of a built-in one. Other overloads are allowed.
void check_builtin_clash(Context& context, const Function& function);

/// Reports a global that is no function and has the name of a built-in function, since they share one scope.
void check_global_name(Context& context, const Symbol& symbol);

/// After a function's body: reports the `out` parameters that nothing in it assigns.
void check_out_parameters(Context& context, const Function& function);

}  // namespace sheen::front::sksl
