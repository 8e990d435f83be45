#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// SPIR-V wants an OpSampledImage in the block of its use. This repeats one before each use from which a region's
/// border parts it. Aliases must have been resolved.
void localize_sampled_images(ir::Module& module, Arena& scratch);

}  // namespace sheen::passes
