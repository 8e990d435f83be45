#pragma once

#include "ir/module.h"

namespace sheen::passes {

constexpr uint32_t bindings_per_set = 8;

/// Replaces descriptor sets by OpenGL's bindings, of which textures, images, uniform blocks and storage blocks each
/// have their own, and of which an array takes one for each element. A resource gets `set * bindings_per_set +
/// binding`. One that would then overlap another gets the first free ones after those. Blocks that share a descriptor
/// share a binding.
void flatten_bindings(ir::Module& module);

}  // namespace sheen::passes
