#pragma once

#include <span>

#include "base/arena.h"
#include "diag/diagnostics.h"
#include "front/builtins/resource_limits.h"
#include "front/tree/unit.h"

namespace sheen::front {

/// Reports whatever would keep OpenGL, OpenGL ES or WebGL from linking `units` into one program.
///
/// The units have no errors, are of distinct stages in any order, and share the `diag::Sources` that `diagnostics` are
/// rendered with. Their layouts must still be the source's: call this before anything is assigned.
void check_link_rules(Arena& arena, diag::Diagnostics& diagnostics, std::span<const Unit* const> units,
                      const ResourceLimits& limits);

}  // namespace sheen::front
