#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// GLSL refuses a constant index that is out of range, even where it is never reached. Such an index becomes 0, or is
/// read from a variable where it may still mean something: in a buffer, and wherever specialization has a say.
void hide_stray_indices(ir::Module& module);

}  // namespace sheen::passes
