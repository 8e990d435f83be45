#pragma once

#include "lower/context.h"
#include "lower/decorations.h"

namespace sheen::lower {

/// Adds the capabilities and the decorations of a block of shared memory (SPV_KHR_workgroup_memory_explicit_layout).
void describe_shared_block(Context& context, const front::Variable& block, DecorationList& decorations);

}  // namespace sheen::lower
