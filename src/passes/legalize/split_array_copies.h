#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// For a target whose arrays are no values: stores, compares and constructs them, and the structs that hold them,
/// element by element. A global that holds one is initialized at the start of the entry point. An array may still be
/// loaded whole as an argument, and a parameter may still be stored whole.
///
/// Aliases must have been resolved. It leaves new ones.
void split_array_copies(ir::Module& module);

/// By type: whether it is an array, or a struct with one at any depth.
std::span<const bool> find_array_types(const ir::Types& types, Arena& arena);

}  // namespace sheen::passes
