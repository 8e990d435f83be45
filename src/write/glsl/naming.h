#pragma once

#include "write/glsl/context.h"

namespace sheen::write::glsl {

/// Names the globals, the structs and their members: first those that the host or another stage sees.
void name_declarations(Context& context);

/// Writes the name of a built-in function, and refuses it if an interface item hides it.
void write_function_name(Context& context, std::string_view name);

}  // namespace sheen::write::glsl
