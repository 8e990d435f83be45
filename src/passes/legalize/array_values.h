#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Makes each matrix that is not square an array of its columns. It leaves aliases.
void replace_oblong_matrices(ir::Module& module);

/// A function whose result holds an array stores it through a last parameter instead.
void pass_back_arrays(ir::Module& module);

/// Brings what `split_array_copies` leaves whole within its reach: the arrays that choices give, and those that are
/// stored from a parameter into anything but its own variable. Block values must have been spilled.
void spill_array_values(ir::Module& module);

}  // namespace sheen::passes
