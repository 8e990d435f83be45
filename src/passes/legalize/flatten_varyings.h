#pragma once

#include "ir/module.h"

namespace sheen::passes {

enum class Flattening : uint8_t { Blocks, BlocksAndStructs };

/// Replaces input and output blocks by a variable for each member, called `Block_member`: stages match by the
/// block's name, whatever they call its instance. Built-in blocks, and arrays of blocks or structs, stay.
void flatten_varyings(ir::Module& module, Flattening flattening);

}  // namespace sheen::passes
