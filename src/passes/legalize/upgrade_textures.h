#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Makes each texture a combined sampler, which samples itself wherever the code names a sampler, and removes the
/// samplers.
void upgrade_textures(ir::Module& module);

}  // namespace sheen::passes
