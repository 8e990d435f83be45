#pragma once

#include "front/check/context.h"
#include "front/check/declared.h"

// Globals whose place in the interface is given by GL_EXT_spirv_intrinsics, and not by GLSL's rules.

namespace sheen::front {

/// Whether a variable has a `spirv_storage_class`, or is an input or an output with a BuiltIn decoration.
bool has_spirv_interface(const Qualifiers& qualifiers);

void check_spirv_variable(Context& context, Variable& variable, const DeclaredQualifiers& declared);

/// Whether a block with a `spirv_storage_class` needs offsets, and so follows the rules of a buffer block.
bool is_laid_out_class(const SpirvClause& storage_class);

}  // namespace sheen::front
