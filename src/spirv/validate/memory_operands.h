#pragma once

#include "spirv/validate/validator.h"

namespace sheen::spirv::validate {

/// What one set of Memory Operands governs. A copy with a single set has both pointers.
struct MemoryUse {
    const TypeFacts* read = nullptr;     ///< The type of the pointer that is read through, if any.
    const TypeFacts* written = nullptr;  ///< Likewise.
    const TypeFacts* data = nullptr;     ///< What is moved, where that sets the least alignment.
};

/// Checks the Memory Operands whose mask is the word `at`. An instruction that ends before it has none.
bool check_memory_operands(Validator& validator, const Instruction& instruction, size_t at, const MemoryUse& use);

size_t word_after_memory_operands(const Instruction& instruction, size_t at);

}  // namespace sheen::spirv::validate
