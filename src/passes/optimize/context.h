#pragma once

#include <cstdint>

#include "base/arena.h"
#include "diag/diagnostics.h"

namespace sheen::passes {

struct OptimizeOptions {
    bool for_size = false;
    bool is_for_text = false;
    bool keeps_counted_loops = false;  ///< The target has only loops whose counter is a variable.
    bool keeps_bindings = false;       ///< Resources stay though nothing uses them.
    bool keeps_variables = false;      ///< A debugger will show the source's variables and functions.
    bool keeps_local_names = false;
    bool may_reassociate = false;
    uint32_t spirv_version = 0x10000;  ///< Of the output, as a module's header spells it.
};

/// What every pass is given beside the module.
struct OptimizeContext {
    const OptimizeOptions& options;
    Arena& scratch;  ///< Reset before each pass.
    diag::Diagnostics& diagnostics;
};

}  // namespace sheen::passes
