#pragma once

#include <cstdint>

#include "eval/scalar.h"

// Operators on scalars. The kind decides between signed, unsigned and float behaviour. Integers wrap, and a float
// result is correctly rounded to its kind.

namespace sheen::eval {

enum class Operator : uint8_t {
    Add,
    Subtract,
    Multiply,
    Divide,     ///< An integer divided by zero saturates towards its sign.
    Remainder,  ///< With the dividend's sign. An integer's by zero is the dividend.
    Modulo,     ///< With the divisor's sign, and otherwise the same.
    // Not for floats:
    ShiftLeft,  ///< The count may be of any integer kind, and is taken modulo the width.
    ShiftRight,
    And,  ///< For bools too, as are the next two.
    Or,
    Xor,
};

enum class Comparison : uint8_t { Less, Greater, LessEqual, GreaterEqual, Equal, NotEqual };

Scalar apply(Operator operation, ScalarKind kind, Scalar left, Scalar right);

/// Only `NotEqual` holds where a side is NaN.
bool compare(Comparison comparison, ScalarKind kind, Scalar left, Scalar right);

Scalar negate(ScalarKind kind, Scalar value);

/// `~` of an integer, or `!` of a bool.
Scalar complement(ScalarKind kind, Scalar value);

bool is_zero(ScalarKind kind, Scalar value);

}  // namespace sheen::eval
