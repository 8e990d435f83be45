#pragma once

#include <cstdint>
#include <span>

#include "base/arena.h"
#include "diag/diagnostics.h"

namespace sheen::spirv {

/// Reports it if `frozen` breaks a rule that `original` keeps. Many rules apply to a constant only once its value is
/// known: an index must be in range, arrays must not share locations, and a cluster's size must be a power of two.
void check_still_valid(Arena& arena, diag::Diagnostics& diagnostics, std::span<const uint32_t> original,
                       std::span<const uint32_t> frozen);

}  // namespace sheen::spirv
