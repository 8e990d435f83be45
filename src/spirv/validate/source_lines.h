#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/arena.h"
#include "spirv/binary/module_view.h"

namespace sheen::spirv::validate {

/// Where in its source an instruction came from. The texts are the module's, and may hold any bytes.
struct SourceLine {
    std::string_view file;
    uint32_t number = 0;
    std::string_view text;  ///< Empty if the module does not hold the source.
};

/// From the `OpLine` or the `DebugLine` in force at the instruction. It takes time linear in the module's size.
std::optional<SourceLine> find_source_line(Arena& arena, const ModuleView& module, const Instruction& instruction);

}  // namespace sheen::spirv::validate
