#pragma once

#include "diag/diagnostics.h"
#include "ir/module.h"

namespace sheen::passes {

/// Takes away the parameters that point to atomic counters, or to arrays and structs of samplers. The function names
/// the uniform itself and takes only the indices, so it is copied for each uniform that it is called with.
void bind_resource_parameters(ir::Module& module, diag::Diagnostics& diagnostics);

/// The same for single textures, samplers and images too, also where they are passed by value.
void bind_all_resource_parameters(ir::Module& module, diag::Diagnostics& diagnostics);

/// The same for images that have a format, which a parameter of GLSL cannot state. A constant index stays a constant.
void bind_image_parameters(ir::Module& module, diag::Diagnostics& diagnostics);

/// The same for the parameters that point to other global memory, which text could only copy in and out. It leaves
/// aliases. Returns false, and leaves the module of no use, if that takes too many copies.
bool bind_global_parameters(ir::Module& module);

}  // namespace sheen::passes
