#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Makes the atomic counters of each binding the members of a storage buffer, at their offsets.
/// `bind_resource_parameters` must have run.
/// Each buffer's block is called `stem`, with `_` and the binding added.
void buffer_atomic_counters(ir::Module& module, std::string_view stem = "gl_AtomicCounterBlock");

}  // namespace sheen::passes
