#pragma once

#include "front/dialects/language.h"
#include "ir/module.h"

namespace sheen::lower {

/// Does in 32 bits what SPIR-V cannot do with narrower numbers: derivatives, and all but loads, stores and changes of
/// width where `language` has only a storage extension for them.
void widen_narrow_operations(ir::Module& module, const front::Language& language);

}  // namespace sheen::lower
