#pragma once

#include "write/text/speller.h"

namespace sheen::write::wgsl {

/// What gives an undefined value in GLSL stops WGSL's compiler, if it can see it in constants or overrides. This moves
/// one such operand of the instruction into a `let`, which is evaluated when the shader runs.
void hold_doubtful_constants(text::Speller& speller, ir::ValueId id);

}  // namespace sheen::write::wgsl
