#pragma once

#include <optional>

#include "front/check/context.h"
#include "front/tree/expression.h"

// What is known of a value before the shader runs, and whether a type can hold it.

namespace sheen::front::sksl {

/// The constant of a number in the source. A `Float32` is a float literal, and any integer an integer literal.
const Expression* make_literal(Context& context, ScalarKind kind, Scalar value, Span span);

/// The kind to read a constant's components as. An integer literal spans the ranges of both `int` and `uint`.
inline ScalarKind stored_kind(const Type* type) {
    return type->flavor == Flavor::Literal && is_integer(type->scalar) ? ScalarKind::Int64 : type->scalar;
}

/// A component of a constant of `type`, as a number.
double number_of(const Type* type, Scalar component);

bool is_in_range(const Type* type, double number);

/// Whether `expression` is a constant that overflowed, or names one. Skia computes those at run time, so their values
/// give no errors.
bool has_overflowed(const Expression& expression);

/// A component of a scalar, a vector or a matrix, if it is constant even though the others may not be, as in
/// `float2(x, 0)`.
std::optional<Scalar> known_component(const Expression& expression, unsigned index);

/// Reports, and returns false, if `type` cannot hold `number`.
bool check_range(Context& context, const Type* type, double number, Span span);

/// The same for each known component of `expression`.
bool check_range(Context& context, const Type* type, const Expression& expression);

/// Reports, and returns false, if a known component of `divisor` is zero.
bool check_divisor(Context& context, const Expression& dividend, const Expression& divisor);

}  // namespace sheen::front::sksl
