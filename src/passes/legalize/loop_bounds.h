#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Skia allows no more.
constexpr uint32_t most_iterations = 99'999;

enum class Tests : uint8_t { OfHeader, All };

/// A number of iterations that the loop never exceeds, or none. It looks for a local scalar that is set before the
/// loop, and that each iteration changes once and compares, all with values of known range.
/// Jumps must pass no values, but for those of a choice.
OptionalNumber find_iteration_bound(const ir::Module& module, ir::ValueId loop, Tests tests);

}  // namespace sheen::passes
