#pragma once

#include "passes/optimize/simplify/simplifier.h"

// Each family of rules takes an instruction whose operands are already simplified. It returns none if no rule applies,
// the instruction itself if it has been rewritten where it stands, or else a value that can replace it. That value may
// differ in its signedness. No rule adds an instruction, so a function never grows.

namespace sheen::passes::simplification {

/// An operation on constants, of any opcode.
ir::ValueId fold(Simplifier& simplifier, ir::ValueId id);

ir::ValueId simplify_integer(Simplifier& simplifier, ir::ValueId id);
ir::ValueId simplify_float(Simplifier& simplifier, ir::ValueId id);

/// The instructions of GLSL.std.450.
ir::ValueId simplify_function(Simplifier& simplifier, ir::ValueId id);

/// Operations on bools, comparisons and selections.
ir::ValueId simplify_logic(Simplifier& simplifier, ir::ValueId id);

ir::ValueId simplify_cast(Simplifier& simplifier, ir::ValueId id);
ir::ValueId simplify_access_chain(Simplifier& simplifier, ir::ValueId id);

/// Propagation can give an access chain a constant index that the target refuses. This applies to a fixed chain too.
ir::ValueId keep_indices_valid(Simplifier& simplifier, ir::ValueId id);

/// What makes, copies, takes apart or changes a composite.
ir::ValueId simplify_composite(Simplifier& simplifier, ir::ValueId id);

/// A construction or a shuffle of a vector, or an insertion into one.
ir::ValueId simplify_vector(Simplifier& simplifier, ir::ValueId id);

/// An extraction from a vector.
ir::ValueId simplify_component(Simplifier& simplifier, ir::ValueId id);

/// Lets an operation whose opcode says how to read an integer take it without a cast of its signedness.
ir::ValueId skip_sign_casts(Simplifier& simplifier, ir::ValueId id);

}  // namespace sheen::passes::simplification
