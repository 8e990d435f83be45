#pragma once

#include <span>

#include "diag/diagnostics.h"
#include "front/tree/unit.h"

namespace sheen::front {

/// Reports a subroutine uniform that has the name of another stage's uniform. OpenGL keeps the two apart, but in the
/// code that is generated they would be one.
void check_subroutine_names(Arena& arena, diag::Diagnostics& diagnostics, std::span<const Unit* const> units);

}  // namespace sheen::front
