#pragma once

#include "lower/context.h"

// GL_EXT_nonuniform_qualifier. Vulkan wants NonUniform on the very pointer or image that an access takes, and the
// source says it of an index or a variable some way before.

namespace sheen::lower {

/// Marks a value, and the descriptors that it was just taken from. One that was made before the instruction `first`
/// has other uses too, so a copy of it is marked and returned instead.
ir::ValueId mark_non_uniform(Context& context, ir::ValueId value, uint32_t first);

/// Carries `Flag::NonUniform` on to the pointers and the handles that depend on a marked value, and asks for the
/// capabilities that arrays of descriptors need for their indices.
void propagate_non_uniform(ir::Module& module, Arena& scratch);

}  // namespace sheen::lower
