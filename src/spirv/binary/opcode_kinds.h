#pragma once

#include "spirv/grammar/generated/enums.h"

// Families of opcodes that the specification names and the grammar does not mark.

namespace sheen::spirv {

/// Declares a type and has a result. `OpTypeForwardPointer` does not.
bool is_type_declaration(Op op);

/// A constant instruction, specialization constants included. `OpUndef` is not one.
bool is_constant_declaration(Op op);

bool is_specialization_constant(Op op);

/// Ends a block.
bool is_terminator(Op op);

/// May be the operation of an `OpSpecConstantOp`, given the right capability.
bool is_specialization_operation(Op op);

}  // namespace sheen::spirv
