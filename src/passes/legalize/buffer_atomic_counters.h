#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Makes the atomic counters of each binding the members of a storage buffer, at their offsets.
/// `bind_resource_parameters` must have run.
void buffer_atomic_counters(ir::Module& module);

}  // namespace sheen::passes
