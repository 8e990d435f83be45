#pragma once

#include "ir/module.h"
#include "passes/analysis/inventory.h"

namespace sheen::passes {

/// How a target takes clip and cull distances.
enum class Distances : uint8_t { Array, Vector };

/// Leaves each input and output a scalar or a vector with a location of its own, or a built-in of the type that WGSL,
/// HLSL and MSL give it: an integer is unsigned, and a sample mask no array. Any other variable becomes a private one,
/// which the entry point copies. Built-ins that are not used go, but for the position. It leaves the entry point's
/// list of variables as it is.
void flatten_interface(ir::Module& module, Distances distances, const Inventory& inventory);

/// Splits the variables in `storage` that hold a struct, at any depth.
void split_structs(ir::Module& module, spirv::StorageClass storage);

}  // namespace sheen::passes
