#pragma once

#include <span>

#include "ir/builder.h"

// Follows pointers back to their variables, for the passes that put a variable somewhere else. Lists live in the
// module's arena.

namespace sheen::passes {

/// The instructions of a function's body in the order that they are written: a region, and then what it holds.
std::span<const ir::ValueId> code_in_order(ir::Module& module, ir::FunctionId function);

/// What a pointer starts from, before any access chain.
ir::ValueId pointer_root(const ir::Module& module, ir::ValueId pointer);

/// The indices of all the access chains between `pointer_root` and the pointer.
std::span<const ir::Operand> pointer_steps(ir::Module& module, ir::ValueId pointer);

/// One access chain, or `base` itself if there are no steps.
ir::ValueId follow_steps(ir::Builder& builder, ir::ValueId base, ir::Operands steps);

/// An operand that points into a variable, of anything but an access chain.
struct PointerUse {
    ir::ValueId user;
    uint32_t operand = 0;
    ir::ValueId variable;
    ir::Operands steps;
};

std::span<const PointerUse> find_pointer_uses(ir::Module& module, std::span<const ir::ValueId> variables);

/// Removes variables that have no `PointerUse` left, and the access chains into them.
void remove_variables(ir::Module& module, std::span<const ir::ValueId> variables);

/// The `Return`s of the entry point.
std::span<const ir::ValueId> find_entry_exits(ir::Module& module);

/// Moves a builder to just before an instruction, and takes its span.
void build_before(ir::Builder& builder, ir::ValueId instruction);

}  // namespace sheen::passes
