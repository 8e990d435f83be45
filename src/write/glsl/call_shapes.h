#pragma once

#include "ir/module.h"

namespace sheen::write::glsl {

/// Gives built-in operations the operands of GLSL's functions, which are not always SPIR-V's:
/// - What returns two values gets `out` arguments. One that is listed as pure becomes `Inline`, and so writes.
/// - Texture coordinates hold the depth reference and the divisor where GLSL has them.
/// - Integer coordinates, levels and bit positions are signed.
/// - A `Bitcast` that changes the count of components is made of those that have a function.
///
/// Aliases must have been resolved. It leaves new ones.
void shape_calls(ir::Module& module);

}  // namespace sheen::write::glsl
