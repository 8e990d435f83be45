#pragma once

#include "write/glsl/context.h"

// Specialization constants become macros that the host may define first, and expressions on them become constants.

namespace sheen::write::glsl {

/// Needs the interface's names to be taken.
void name_specialization_constants(Context& context);

void write_specialization_macros(Context& context);

/// Declares an operation on specialization constants, if it has a name.
void declare_derived_constant(Context& context, ir::ValueId id);

}  // namespace sheen::write::glsl
