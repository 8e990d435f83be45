#pragma once

#include "spirv/validate/validator.h"

namespace sheen::spirv::validate {

/// Whether two types are the same, or are arrays or structs of the same shape whose parts match in turn: "logically
/// match" in the description of `OpCopyLogical`.
bool types_match_logically(Validator& validator, ResultId first, ResultId second);

}  // namespace sheen::spirv::validate
