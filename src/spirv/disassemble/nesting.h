#pragma once

#include <cstdint>
#include <span>

#include "base/arena.h"
#include "spirv/binary/module_view.h"

namespace sheen::spirv {

/// How many steps `--nested-indent` moves each instruction to the right, by its index. A construct's body is two
/// steps inside its header, a continue target one, and a block's instructions are one inside its label.
std::span<const uint16_t> find_nesting(Arena& arena, const ModuleView& module);

}  // namespace sheen::spirv
