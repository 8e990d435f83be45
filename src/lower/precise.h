#pragma once

#include <span>

#include "base/arena.h"
#include "ir/module.h"

namespace sheen::lower {

/// Gives `Flag::Precise` to all arithmetic that can flow into one of `roots` (GLSL 4.60, section 4.9). It follows a
/// variable as a whole, which can only mark more than is needed, and like the language it does not enter callees.
void propagate_precise(ir::Module& module, Arena& scratch, std::span<const ir::ValueId> roots);

}  // namespace sheen::lower
