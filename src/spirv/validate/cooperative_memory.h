#pragma once

#include "spirv/validate/validator.h"

namespace sheen::spirv::validate {

/// Loads or stores a cooperative matrix or vector.
bool is_cooperative_transfer(Op op);

bool check_cooperative_transfer(Validator& validator, const Instruction& instruction);

}  // namespace sheen::spirv::validate
