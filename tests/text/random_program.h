#pragma once

#include <cstdint>

#include "ir/module.h"

namespace sheen::testing {

/// Fills `module` with a compute shader of the kinds of IR that no GLSL is lowered to: values that jumps pass, jumps
/// out of any depth and from any part of a loop, insertions, mixed signs, and values that are used long after the
/// memory that they came from has changed. It may never end. What it does shows in its global variable `trace`.
void make_random_program(ir::Module& module, uint32_t seed);

/// How many seeds a test tries: `SHEEN_RANDOM_PROGRAMS`, or a few hundred.
uint32_t random_program_count();

}  // namespace sheen::testing
