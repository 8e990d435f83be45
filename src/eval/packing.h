#pragma once

#include <cstdint>
#include <span>

#include "eval/scalar.h"

// Values seen as the bits of others (GLSL 4.60, sections 8.3 and 8.4). The first component has the lowest bits.

namespace sheen::eval {

/// `OpBitcast`. `value` and `result` hold the same number of bits in all.
void bit_cast(ScalarKind from, std::span<const Scalar> value, ScalarKind to, std::span<Scalar> result);

/// How a `Float32` is stored in its share of a `Uint32`.
enum class Packing : uint8_t { Unorm, Snorm, Half };

/// Of two components, or of four unless they become halves.
Scalar pack(Packing packing, std::span<const Scalar> components);
void unpack(Packing packing, Scalar packed, std::span<Scalar> components);

}  // namespace sheen::eval
