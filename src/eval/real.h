#pragma once

#include "eval/arithmetic.h"
#include "eval/convert.h"
#include "eval/scalar.h"

namespace sheen::eval {

/// A float with its kind, so that a formula reads as the specification writes it and is rounded at each step.
struct Real {
    ScalarKind kind;
    Scalar value;

    double number() const {
        return to_double(kind, value);
    }

    /// The nearest value of this one's kind.
    Real like(double other) const {
        return {kind, round_float(kind, other)};
    }

    Real operator-() const {
        return {kind, negate(kind, value)};
    }

    Real operator+(Real other) const {
        return {kind, apply(Operator::Add, kind, value, other.value)};
    }

    Real operator-(Real other) const {
        return {kind, apply(Operator::Subtract, kind, value, other.value)};
    }

    Real operator*(Real other) const {
        return {kind, apply(Operator::Multiply, kind, value, other.value)};
    }

    Real operator/(Real other) const {
        return {kind, apply(Operator::Divide, kind, value, other.value)};
    }
};

}  // namespace sheen::eval
