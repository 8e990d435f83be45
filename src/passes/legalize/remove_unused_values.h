#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Removes the loads and the operations without effects whose results no function uses. Aliases must have been
/// resolved.
void remove_unused_values(ir::Module& module, Arena& scratch);

}  // namespace sheen::passes
