#pragma once

#include <span>

#include "spirv/reflect/constants.h"

namespace sheen::spirv {

/// The value of `kind` that the low bits of `bits` encode. A bool is true unless they are zero.
Scalar decode_scalar(ScalarKind kind, uint64_t bits);

/// Finds the constants that share an id, gives each the value that names it, and reports those that do not fit.
void apply_values(Arena& arena, diag::Diagnostics& diagnostics, std::span<const SpecializationValue> values,
                  std::span<SpecializableConstant> constants);

}  // namespace sheen::spirv
