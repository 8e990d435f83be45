#pragma once

#include "lower/context.h"
#include "lower/operand_stack.h"

// The attributes of loops and selections.

namespace sheen::lower {

ir::Flags selection_flags(front::ControlHint hint);

/// Adds SPIR-V's loop control and its parameters, if the loop has attributes.
void add_loop_control(const Context& context, const front::LoopStatement& loop, StackedOperands& operands);

}  // namespace sheen::lower
