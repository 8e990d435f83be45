#pragma once

#include <span>

#include "diag/diagnostics.h"
#include "ir/module.h"

namespace sheen::passes {

/// Whether an output and an input of one name belong together when only one of them has a location.
enum class Namesakes : uint8_t {
    AlwaysMeet,
    MayPart,  ///< OpenGL's rule. The other gets a location of its own where that one is taken.
};

/// Gives a location to each input and output that lacks one. `stages` are those of one program, in the order that they
/// run in, and what one hands to the next gets the same location in both, by name. The attributes and the colours are
/// numbered in the order of their declarations, and the varyings in the order of their names.
void assign_locations(std::span<ir::Module* const> stages, bool is_for_vulkan, Namesakes namesakes,
                      diag::Diagnostics& diagnostics);

/// The same for the loose uniforms of modules for OpenGL, in the order of their declarations.
void assign_uniform_locations(std::span<ir::Module* const> stages, diag::Diagnostics& diagnostics);

/// How many locations an input or an output of this type takes. A specialized length counts as its default.
uint32_t location_count(const ir::Module& module, ir::TypeId type);

}  // namespace sheen::passes
