#pragma once

#include "base/enum_set.h"
#include "ir/module.h"

namespace sheen::passes {

enum class Emulation : uint8_t {
    Rounding,           ///< `trunc`, `round`, `roundEven` and `modf`.
    Hyperbolic,         ///< By the formulas that define them and their precision.
    Classification,     ///< `isnan` and `isinf`.
    Matrices,           ///< `transpose`, `outerProduct`, `determinant` and `inverse`.
    IntegerArithmetic,  ///< `abs`, `sign`, `min`, `max`, `clamp` and `%` of signed integers.
    Bits,               ///< The bit-field and bit-counting functions.
    Fma,
    NanAwareExtremes,  ///< NMin, NMax and NClamp.
    Hints,             ///< `assumeEXT` and `expectEXT`, which do nothing.
};

using Emulations = EnumSet<Emulation, uint16_t>;

/// Replaces built-in operations by calls of new functions that compute the same from simpler ones. There is one
/// function for each operation and type. `singles` are emulated without the rest of their group.
void emulate_functions(ir::Module& module, Emulations wanted, std::span<const ir::Opcode> singles = {});

}  // namespace sheen::passes
