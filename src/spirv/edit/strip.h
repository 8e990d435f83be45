#pragma once

#include <cstdint>
#include <vector>

#include "spirv/binary/module_view.h"

namespace sheen::spirv {

struct Stripping {
    bool debug = false;        ///< Names, sources, lines, and the extended sets that describe the source.
    bool nonsemantic = false;  ///< Every non-semantic set, and the decorations that only HLSL's reflection reads.
};

/// Writes `module` without those instructions.
void strip_module(Arena& arena, const ModuleView& module, Stripping stripping, std::vector<uint32_t>& words);

}  // namespace sheen::spirv
