#pragma once

#include <cstdint>
#include <span>

#include "base/arena.h"
#include "spirv/binary/module_view.h"

namespace sheen::spirv {

/// How many steps `--nested-indent` moves each instruction to the right, by its index. A loop's body and the arms of a
/// choice are two steps further in, a continue target is one, and a block's instructions are one inside its label.
std::span<const uint16_t> find_nesting(Arena& arena, const ModuleView& module);

}  // namespace sheen::spirv
