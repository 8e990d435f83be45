#pragma once

#include "diag/diagnostics.h"
#include "ir/module.h"

namespace sheen::passes {

/// Replaces separate textures and samplers by a combined sampler for each pair that is used together, called
/// `texture_sampler` and decorated as the texture is. A texture that is only fetched from, or unused, keeps its name.
/// Functions take the pairs that they need in place of their halves. The sampler's array dimensions come first.
void combine_samplers(ir::Module& module, diag::Diagnostics& diagnostics);

}  // namespace sheen::passes
