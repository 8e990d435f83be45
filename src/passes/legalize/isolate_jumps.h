#pragma once

#include "ir/module.h"

// What SPIR-V and C have in common: a jump out of a nested region reaches only the end of a loop, of a switch or of a
// breakable block, or a loop's step.

namespace sheen::passes {

/// Gives every other jump a breakable block to leave: an `Exit` of an outer `If` or from a loop's init, and a `Next`
/// from a nested region anywhere but in a loop's body.
void isolate_jumps(ir::Module& module, Arena& scratch);

/// Makes a loop's body reach the step only at its end, so that the step can be written there. Jumps must be legalised
/// afterwards.
void remove_continues(ir::Module& module, ir::ValueId loop);

/// The same, and the step's code moves there. The step then only passes its values on.
void move_step_into_body(ir::Module& module, ir::ValueId loop);

}  // namespace sheen::passes
