#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// For targets in which a shuffle's mask or distance must be the same in the whole subgroup. Where it is no constant,
/// each invocation works out the lane that it reads.
void shuffle_by_lane(ir::Module& module);

}  // namespace sheen::passes
