#pragma once

#include "spirv/validate/validator.h"

namespace sheen::spirv::validate {

/// Whether two pointer types point to types that match logically, and `given` has each decoration that `wanted` has, at
/// every depth. Legalization can turn such an argument into one of the parameter's type.
bool can_legalize_pointer(Validator& validator, const TypeFacts& given, const TypeFacts& wanted);

}  // namespace sheen::spirv::validate
