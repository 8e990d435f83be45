#pragma once

#include <cstdint>
#include <string_view>

#include "front/dialects/language.h"

namespace sheen::front {

/// What the target device offers: the values of the `gl_Max*` constants, and the bounds that go with them.
struct ResourceLimits {
#define SHEEN_RESOURCE_LIMIT(member, name, value) int32_t member = value;
#include "front/builtins/resource_limits.def"
#undef SHEEN_RESOURCE_LIMIT
};

/// One member of `ResourceLimits`. A constant table of these needs no relocation.
using ResourceLimit = int32_t ResourceLimits::*;

/// The limits that hold unless the user changes them. Only the rules and the available extensions count.
ResourceLimits default_limits(const Language& language);

/// The limit that the command line calls `name` ("MaxDrawBuffers"), or null.
ResourceLimit find_resource_limit(std::string_view name);

}  // namespace sheen::front
