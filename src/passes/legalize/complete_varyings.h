#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Vulkan wants an output for each input, where OpenGL does not. So an input without a location that `producer` lacks
/// is added to it, unless the code reads it and `adds_used` is false.
void complete_varyings(ir::Module& producer, ir::Module& consumer, bool adds_used);

/// For a target that links by name alone: gives one name to each output and input that share a location.
void name_varyings_alike(ir::Module& producer, ir::Module& consumer);

/// For targets that want an output and its input to be declared alike. Each output takes its input's interpolation, and
/// an input that is a shorter vector takes its output's type. With `adds_inputs`, every output gets an input. Locations
/// must have been assigned.
void match_varyings(ir::Module& vertex, ir::Module& fragment, bool adds_inputs);

}  // namespace sheen::passes
