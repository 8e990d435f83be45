#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Takes the names off the variables, the parameters and the values of functions. Their decorations stay.
void remove_local_names(ir::Module& module);

/// The same, and off functions and private and shared variables. What is left is what a program links by.
void remove_inner_names(ir::Module& module);

}  // namespace sheen::passes
