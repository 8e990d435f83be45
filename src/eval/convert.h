#pragma once

#include <bit>
#include <cstdint>

#include "eval/scalar.h"

// Every function of `eval` is total: where GLSL and SPIR-V leave a result undefined, it gives a fixed one.

namespace sheen::eval {

/// The low bits of `bits` as an integer of `kind`. This also reads a value with the other signedness.
constexpr Scalar wrap_integer(ScalarKind kind, uint64_t bits) {
    const unsigned spare = 64 - bit_width(kind);
    if (is_signed_integer(kind)) {
        return Scalar::from_signed(static_cast<int64_t>(bits << spare) >> spare);
    }
    return {(bits << spare) >> spare};
}

/// The bits that encode `value`, without the extension of its sign.
constexpr uint64_t encoding(ScalarKind kind, Scalar value) {
    return value.bits & (UINT64_MAX >> (64 - bit_width(kind)));
}

/// The exact value of a float of any kind.
double to_double(ScalarKind kind, Scalar value);

/// The nearest float of `kind`, ties to even. Any NaN gives the positive quiet one, so that no result depends on the
/// host's processor.
Scalar round_float(ScalarKind kind, double value);

/// As a GLSL constructor converts. Integers wrap, and floats are rounded once. A float becomes an integer by
/// truncation and saturates; NaN becomes zero.
Scalar convert(ScalarKind from, ScalarKind to, Scalar value);

inline Scalar one(ScalarKind kind) {
    return convert(ScalarKind::Bool, kind, Scalar::from_bool(true));
}

/// `OpQuantizeToF16` of a `Float32`: what a half can hold of it, with subnormals flushed to zero.
Scalar quantize_to_half(Scalar value);

}  // namespace sheen::eval
