#pragma once

#include "write/glsl/context.h"
#include "write/text/expressions.h"

namespace sheen::write::glsl {

/// Rewrites the functions into what statements and operators can say. It is the last pass, and may add types, constants
/// and local variables. Afterwards, the operands and the result of each integer operation, those of GLSL.std.450
/// included, are signed or unsigned as its opcode says.
void prepare_functions(Context& context);

/// Names and writes the functions that the first entry point reaches, callees first. Every global and struct must
/// have taken its name, and "main" must be taken. A block whose variable has no name bound has no instance name.
void write_functions(Context& context);

}  // namespace sheen::write::glsl
