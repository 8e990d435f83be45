#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Makes each subpass input a 2D texture without a sampler, which is fetched from at the fragment's position.
void fetch_subpass_inputs(ir::Module& module);

}  // namespace sheen::passes
