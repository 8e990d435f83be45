#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// For a target that keeps the bits of a `uint` in an `int` that wraps: rewrites the operations that depend on the
/// sign by signed ones. The types stay. Signs must have been matched. It leaves aliases.
void expand_unsigned(ir::Module& module);

}  // namespace sheen::passes
