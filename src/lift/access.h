#pragma once

#include "lift/context.h"

// A pointer's type in the IR may differ from the module's: an old buffer has moved to StorageBuffer storage, and for
// text each variable has a block of its own, and some built-ins have another sign.

namespace sheen::lift {

// Each of these returns false if it leaves the instruction to be lifted like any other.

bool lift_chain(Context& context, const spirv::Instruction& instruction);
bool lift_load(Context& context, const spirv::Instruction& instruction);
bool lift_store(Context& context, const spirv::Instruction& instruction);
[[gnu::cold]] bool lift_pointer_copy(Context& context, const spirv::Instruction& instruction);
[[gnu::cold]] bool lift_copy(Context& context, const spirv::Instruction& instruction);

/// Stores a value, one part after another where the pointer leads to a block of its own.
[[gnu::cold]] void store_by_parts(Context& context, ir::ValueId pointer, ir::ValueId value);

}  // namespace sheen::lift
