#pragma once

#include <cstdint>
#include <vector>

#include "spirv/reflect/constants.h"

namespace sheen::spirv {

/// Writes `module` with the value of each constant that is set as its default. It stays specializable.
void set_defaults(const ModuleView& module, const Constants& constants, std::vector<uint32_t>& words);

}  // namespace sheen::spirv
