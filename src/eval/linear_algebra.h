#pragma once

#include <span>

#include "eval/scalar.h"

// Vectors and matrices of floats (GLSL 4.60, sections 5.10, 8.5 and 8.6). Matrices are stored column by column, and
// sums are taken from left to right. A `result` has the right size already and overlaps no operand.

namespace sheen::eval {

using Components = std::span<const Scalar>;

Scalar dot(ScalarKind kind, Components left, Components right);
Scalar length(ScalarKind kind, Components vector);
Scalar distance(ScalarKind kind, Components left, Components right);
void cross(ScalarKind kind, Components left, Components right, std::span<Scalar> result);
void normalize(ScalarKind kind, Components vector, std::span<Scalar> result);
void face_forward(ScalarKind kind, Components normal, Components incident, Components reference,
                  std::span<Scalar> result);
void reflect(ScalarKind kind, Components incident, Components normal, std::span<Scalar> result);
void refract(ScalarKind kind, Components incident, Components normal, Scalar eta, std::span<Scalar> result);

/// `left` has `inner` columns and `right` has `inner` rows. A vector is a row on the left and a column on the right,
/// but with an `inner` of 1 two vectors give their outer product.
void multiply(ScalarKind kind, Components left, Components right, size_t inner, std::span<Scalar> result);

void transpose(Components matrix, size_t rows, std::span<Scalar> result);

// Of a square matrix with up to four rows.
Scalar determinant(ScalarKind kind, Components matrix, size_t rows);
void inverse(ScalarKind kind, Components matrix, size_t rows, std::span<Scalar> result);

}  // namespace sheen::eval
