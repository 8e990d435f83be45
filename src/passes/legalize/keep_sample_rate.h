#pragma once

#include "ir/builder.h"

namespace sheen::passes {

/// A fragment shader that mentions `gl_SampleID` or `gl_SamplePosition`, or has a `sample` input, runs for each
/// sample, even if it needs none of those values (GLSL 4.60, section 7.1.5; Vulkan, "Sample Shading"). Text says so
/// only by a use, so this adds one where none is left. Unused values must have been removed.
void keep_sample_rate(ir::Module& module);

/// Whether an input makes it run for each sample. This and the two below need `flatten_interface` to have run.
bool runs_for_each_sample(ir::Module& module);

ir::ValueId load_sample_id(ir::Builder& builder);

/// Leaves only the sample's own bit in the mask that comes in. Direct3D and Metal give those of the whole pixel.
void narrow_sample_mask(ir::Module& module);

}  // namespace sheen::passes
