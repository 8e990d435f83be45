#pragma once

#include <cstdint>

#include "eval/scalar.h"

// GLSL's functions that work on one component at a time (GLSL 4.60, sections 8.1 to 8.3 and 8.8).

namespace sheen::eval {

/// A function of one float that gives a float of the same kind.
enum class FloatFunction : uint8_t {
    Radians,
    Degrees,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    Acosh,
    Atanh,
    Exp,
    Log,
    Exp2,
    Log2,
    Sqrt,
    InverseSqrt,
    Floor,
    Trunc,
    RoundEven,
    Ceil,
    Fract,
};

// For floats.
Scalar apply(FloatFunction function, ScalarKind kind, Scalar x);
Scalar atan2(ScalarKind kind, Scalar y, Scalar x);
Scalar pow(ScalarKind kind, Scalar x, Scalar y);
Scalar mod(ScalarKind kind, Scalar x, Scalar y);
Scalar step(ScalarKind kind, Scalar edge, Scalar x);
Scalar smooth_step(ScalarKind kind, Scalar low, Scalar high, Scalar x);
Scalar mix(ScalarKind kind, Scalar x, Scalar y, Scalar weight);
Scalar fma(ScalarKind kind, Scalar a, Scalar b, Scalar c);
Scalar ldexp(ScalarKind kind, Scalar x, Scalar signed_exponent);
Scalar is_nan(ScalarKind kind, Scalar x);
Scalar is_infinite(ScalarKind kind, Scalar x);

// For floats and integers.
Scalar abs(ScalarKind kind, Scalar x);
Scalar sign(ScalarKind kind, Scalar x);
Scalar min(ScalarKind kind, Scalar x, Scalar y);
Scalar max(ScalarKind kind, Scalar x, Scalar y);
Scalar clamp(ScalarKind kind, Scalar x, Scalar low, Scalar high);

// For integers. The part of a field that lies outside the integer is left out. Counts and positions are signed.
Scalar bitfield_extract(ScalarKind kind, Scalar value, Scalar offset, Scalar count);
Scalar bitfield_insert(ScalarKind kind, Scalar base, Scalar inserted, Scalar offset, Scalar count);
Scalar bitfield_reverse(ScalarKind kind, Scalar value);
Scalar bit_count(ScalarKind kind, Scalar value);
Scalar find_lsb(ScalarKind kind, Scalar value);
Scalar find_msb(ScalarKind kind, Scalar value);

}  // namespace sheen::eval
