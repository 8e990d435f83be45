#pragma once

#include <span>

#include "base/arena.h"
#include "front/tree/unit.h"

namespace sheen::front {

/// For each `Variable::index`, whether a reachable function or a global's initialiser names the variable.
std::span<const bool> find_live_variables(Arena& arena, const Unit& unit);

}  // namespace sheen::front
