#pragma once

#include <span>

#include "diag/diagnostics.h"
#include "front/tree/unit.h"

namespace sheen::front {

/// Reports the globals that two files of one stage declare in different ways. Each unit is one file, checked by itself.
void check_shared_globals(Arena& arena, diag::Diagnostics& diagnostics, std::span<const Unit* const> files);

}  // namespace sheen::front
