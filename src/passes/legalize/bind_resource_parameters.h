#pragma once

#include "diag/diagnostics.h"
#include "ir/module.h"

namespace sheen::passes {

/// Takes away the parameters that point to atomic counters, or to arrays and structs of samplers. The function names
/// the uniform itself and takes only the indices, so it is copied for each uniform that it is called with.
void bind_resource_parameters(ir::Module& module, diag::Diagnostics& diagnostics);

}  // namespace sheen::passes
