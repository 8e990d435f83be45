#pragma once

#include "diag/diagnostics.h"
#include "ir/module.h"

namespace sheen::passes {

enum class Fixing : uint8_t { ArrayLengths, All };

/// Makes plain constants, at their defaults, of the specialization constants that the length of an array depends on, or
/// of all. Each gets a warning. It leaves aliases.
void fix_constants(ir::Module& module, Fixing fixing, diag::Diagnostics& diagnostics);

}  // namespace sheen::passes
