#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Makes the blocks in `storage` loose uniforms: one of a struct type where the block has an instance name, and
/// otherwise one for each member.
void loosen_blocks(ir::Module& module, spirv::StorageClass storage);

}  // namespace sheen::passes
