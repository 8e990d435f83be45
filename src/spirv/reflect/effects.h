#pragma once

#include <cstddef>
#include <cstdint>

#include "spirv/binary/module_view.h"
#include "spirv/grammar/grammar.h"

namespace sheen::spirv::reflect {

/// `reflection::Access` as bits.
using AccessBits = uint8_t;
constexpr AccessBits uses = 1;
constexpr AccessBits reads = uses | 2U;
constexpr AccessBits writes = uses | 4U;

/// What an instruction does to the memory or the image behind its operand at the word `at`. Zero if it does nothing
/// itself, or passes the operand on. Loads, stores, copies and calls depend on types, and are left to the caller.
AccessBits effect_on_operand(const ModuleView& module, const InstructionInfo& info, const Instruction& instruction,
                             size_t at);

}  // namespace sheen::spirv::reflect
