#pragma once

#include "base/arena.h"
#include "spirv/binary/instruction.h"

namespace sheen::spirv::validate {

/// The operation of an `OpSpecConstantOp` as an instruction of its own, with the same index, so that the rules for that
/// opcode can check it. Null for an access chain, whose rules are about a function's memory.
const Instruction* specialized_operation(Arena& arena, const Instruction& constant);

}  // namespace sheen::spirv::validate
