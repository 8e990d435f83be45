#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// A fragment shader that mentions `gl_SampleID` or `gl_SamplePosition`, or has a `sample` input, runs for each
/// sample, even if it needs none of those values (GLSL 4.60, section 7.1.5; Vulkan, "Sample Shading"). Text says so
/// only by a use, so this adds one where none is left. Unused values must have been removed.
void keep_sample_rate(ir::Module& module);

}  // namespace sheen::passes
