#pragma once

#include "front/check/context.h"

// What `-Wall` says about variables and control flow. Without it, these do nothing.

namespace sheen::front {

/// Warns of the variables of the innermost scope that nothing reads.
void lint_unused_variables(Context& context);

/// How far the checker had come when a loop began.
struct LoopStart {
    uint32_t early_reads = 0;
    uint32_t variable_count = 0;
};

LoopStart mark_loop_start(const Context& context);

/// Forgets the early reads in a loop that has just ended, where an earlier round may have set the variable.
void excuse_reads_in_loop(Context& context, LoopStart start);

/// Warns of the locals that the function reads before anything can have set them.
void lint_early_reads(Context& context);

/// Warns if control can reach the end of a function that owes a value.
void lint_missing_return(Context& context, const Function& function);

}  // namespace sheen::front
