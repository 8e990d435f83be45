#pragma once

#include "spirv/validate/validator.h"

namespace sheen::spirv::validate {

/// Whether the decoration is on the kind of thing that it is for. If not, its other rules have nothing to say.
bool is_well_placed(const Validator& validator, const Instruction& target, const AppliedDecoration& applied);

/// Under Vulkan's rules.
bool may_have_location(StorageClass storage);

}  // namespace sheen::spirv::validate
