#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Puts operands among those of an instruction, before the one at `place`.
void insert_operands(ir::Module& module, ir::ValueId id, size_t place, ir::Operands added);

/// Gives a switch a default that only leaves it, and returns that `Exit`.
ir::ValueId add_default_clause(ir::Module& module, ir::ValueId region);

/// The first instruction from `id` on that is no `Parameter` or `Result`.
ir::ValueId skip_receivers(const ir::Module& module, ir::ValueId id);

}  // namespace sheen::passes
