#pragma once

#include <span>

#include "base/arena_vector.h"
#include "ir/module.h"
#include "passes/analysis/outline.h"

namespace sheen::passes {

/// A `Parameter` or a `Result` that stands in no block yet.
struct Phi {
    ir::ValueId value;
    Join* join = nullptr;
    std::span<ir::ValueId> inputs;  ///< One for each of the join's edges.
};

/// What an `Alias` stands for in the end. It shortens the way for the next time.
ir::ValueId follow_aliases(ir::Module& module, ir::ValueId value);

/// Makes aliases of the phis that merge just one value, and drops those that no code uses. The others are put in their
/// blocks, and the jumps pass their inputs. An input may be an `Undef` in no block, which is put in place if it is
/// used. All must belong to `function`, and be in the order in which they were made. The function is left without
/// aliases.
void place_phis(ir::Module& module, ir::FunctionId function, const Outline& outline, std::span<Phi> phis, Arena& arena);

}  // namespace sheen::passes
