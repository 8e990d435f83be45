#pragma once

#include "base/arena.h"
#include "diag/diagnostics.h"
#include "front/tree/unit.h"
#include "ir/module.h"

namespace sheen::lower {

struct LowerOptions {
    bool keeps_scopes = false;  ///< Fill in `Module::debug`.
    bool is_for_text = false;   ///< Keep what SPIR-V cannot say.
    // These are for SkSL's runtime effects.
    bool can_query_textures = true;  ///< The target has `textureSize` and `textureLod`.
    bool mirrors_effect = false;     ///< Positions count from the target's last row.
};

/// Clears `module` and fills it with a unit that has an entry point and no errors. Working memory comes from `scratch`,
/// which may be the unit's arena; the module keeps nothing of either. Only a shader beyond a limit gets an error.
void lower_unit(const front::Unit& unit, Arena& scratch, diag::Diagnostics& diagnostics, const LowerOptions& options,
                ir::Module& module);

}  // namespace sheen::lower
