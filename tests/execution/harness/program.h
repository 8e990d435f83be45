#pragma once

#include <string>
#include <vector>

#include "harness/jobs.h"

namespace sheen::execution {

using Values = std::vector<double>;

/// Runs one invocation of a GLSL 4.60 compute shader, and gives the components of everything that it passed to `put`,
/// in order. `put` takes any scalar, vector or matrix. The ints `zero` and `one` come from a buffer, so nothing that
/// is computed from them can be folded. Binding 0 is taken.
Values run_program(const std::string& source, const Inputs& inputs = {});

/// Says where two lists differ by more than `tolerance`, relative to the expected value once that is over 1. Empty if
/// they agree.
std::string difference(const Values& actual, const Values& expected, double tolerance);

/// Floats that count from zero, so that each tells where it lies.
Words counting_floats(size_t count);

/// Red counts 0, 4, 8, ... through a level of 4 by 4 and one of 2 by 2, and the other channels fill the gaps.
Resource counting_texture(uint32_t binding, ResourceKind kind);

}  // namespace sheen::execution
