#pragma once

#include "diag/diagnostics.h"
#include "ir/module.h"

namespace sheen::passes {

/// Leaves each descriptor a variable, or an element of an array of one dimension. A sampler in a struct becomes a
/// variable named by its path, as "lights.shadow", and the struct keeps its other members. The arrays on the way to a
/// descriptor become one, in which the last index counts fastest. `bind_resource_parameters` must have run.
void split_descriptors(ir::Module& module, diag::Diagnostics& diagnostics);

}  // namespace sheen::passes
