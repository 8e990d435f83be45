#pragma once

#include <string_view>

#include "base/arena.h"
#include "diag/sources.h"
#include "ir/module.h"
#include "spirv/binary/indexed_module.h"

// The lifter: any compiler's SPIR-V for Vulkan or OpenGL becomes IR.

namespace sheen::lift {

struct LiftOptions {
    bool is_for_text = false;  ///< The IR goes to a writer of text, and keeps to what that can spell.
    /// The place of the only entry point to lift among the module's. Text needs one.
    OptionalNumber entry_point;
};

struct Lifted {
    /// What the IR cannot hold, as a phrase: "the capability Kernel". If it is not empty, the IR is of no use.
    std::string_view unsupported;
    bool has_lines = false;  ///< Its spans point into the sources. `DebugLevel::Lines` writes them back.
    /// Debug information that the IR does not keep, as a phrase, for a warning. Empty if there is none.
    std::string_view dropped;
    bool is_for_opengl = false;  ///< It has something that only OpenGL allows.
};

/// Replaces what `module` holds. `input` must be valid. The result and what `sources` gains
/// point into `arena` and `input`. The jumps of the IR may need legalising before SPIR-V is written.
Lifted lift(Arena& arena, spirv::IndexedModule& input, const LiftOptions& options, diag::Sources& sources,
            ir::Module& module);

}  // namespace sheen::lift
