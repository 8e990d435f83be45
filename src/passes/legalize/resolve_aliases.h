#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Makes every operand name the value itself and not an `Alias` or a CopyObject of it, and takes those out of the
/// functions. They stay among the globals, where a type may use them.
void resolve_aliases(ir::Module& module);

}  // namespace sheen::passes
