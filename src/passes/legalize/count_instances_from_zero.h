#pragma once

#include <string_view>

#include "ir/module.h"

namespace sheen::passes {

/// Replaces InstanceIndex, which counts from the draw's first instance, by the sum of InstanceId and that first
/// instance. The first instance is the BaseInstance built-in, or a new uniform if `uniform_name` is given.
void count_instances_from_zero(ir::Module& module, std::string_view uniform_name);

}  // namespace sheen::passes
