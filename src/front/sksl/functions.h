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

/// Whether a built-in function takes up the name in the global scope, which it may even where it cannot be called.
bool is_builtin_name(const Context& context, const Identifier& name);

/// After a function's body: reports a parameter that it uses by another name than its prototype gives. Skia would look
/// that name up among the prototype's.
void check_parameter_names(Context& context, const Function& function);

/// After a function's body: reports the `out` parameters that nothing in it assigns.
void check_out_parameters(Context& context, const Function& function);

}  // namespace sheen::front::sksl
