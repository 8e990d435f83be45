#include "eval/linear_algebra.h"

#include <cassert>
#include <cmath>

#include "eval/functions.h"
#include "eval/real.h"

namespace sheen::eval {

namespace {

constexpr size_t most_rows = 4;

Real cofactor(ScalarKind kind, Components matrix, size_t rows, size_t column, size_t row) {
    Scalar rest[(most_rows - 1) * (most_rows - 1)];
    size_t count = 0;
    for (size_t index = 0; index < matrix.size(); ++index) {
        if (index / rows != column && index % rows != row) {
            rest[count++] = matrix[index];
        }
    }
    const Real value{kind, determinant(kind, {rest, count}, rows - 1)};
    return (column + row) % 2 == 0 ? value : -value;
}

}  // namespace

Scalar dot(ScalarKind kind, Components left, Components right) {
    Scalar product;
    multiply(kind, left, right, left.size(), {&product, 1});
    return product;
}

Scalar length(ScalarKind kind, Components vector) {
    return vector.size() == 1 ? abs(kind, vector[0]) : apply(FloatFunction::Sqrt, kind, dot(kind, vector, vector));
}

Scalar distance(ScalarKind kind, Components left, Components right) {
    assert(left.size() <= most_rows);
    Scalar difference[most_rows];
    for (size_t index = 0; index < left.size(); ++index) {
        difference[index] = apply(Operator::Subtract, kind, left[index], right[index]);
    }
    return length(kind, {difference, left.size()});
}

void cross(ScalarKind kind, Components left, Components right, std::span<Scalar> result) {
    for (size_t index = 0; index < 3; ++index) {
        const size_t next = (index + 1) % 3;
        const size_t last = (index + 2) % 3;
        const Real forward = Real{kind, left[next]} * Real{kind, right[last]};
        const Real backward = Real{kind, right[next]} * Real{kind, left[last]};
        result[index] = (forward - backward).value;
    }
}

void normalize(ScalarKind kind, Components vector, std::span<Scalar> result) {
    const Scalar divisor = length(kind, vector);
    for (size_t index = 0; index < vector.size(); ++index) {
        result[index] = apply(Operator::Divide, kind, vector[index], divisor);
    }
}

void face_forward(ScalarKind kind, Components normal, Components incident, Components reference,
                  std::span<Scalar> result) {
    const bool faces_forward = compare(Comparison::Less, kind, dot(kind, reference, incident), {});
    for (size_t index = 0; index < normal.size(); ++index) {
        result[index] = faces_forward ? normal[index] : negate(kind, normal[index]);
    }
}

void reflect(ScalarKind kind, Components incident, Components normal, std::span<Scalar> result) {
    const Real cosine{kind, dot(kind, normal, incident)};
    for (size_t index = 0; index < incident.size(); ++index) {
        result[index] = (Real{kind, incident[index]} - cosine.like(2) * cosine * Real{kind, normal[index]}).value;
    }
}

void refract(ScalarKind kind, Components incident, Components normal, Scalar eta, std::span<Scalar> result) {
    const Real ratio{kind, eta};
    const Real unit = ratio.like(1);
    const Real cosine{kind, dot(kind, normal, incident)};
    const double square = (unit - ratio * ratio * (unit - cosine * cosine)).number();
    const Real bend = ratio * cosine + ratio.like(std::sqrt(square));
    for (size_t index = 0; index < incident.size(); ++index) {
        const Real refracted = ratio * Real{kind, incident[index]} - bend * Real{kind, normal[index]};
        result[index] = square < 0 ? Scalar{} : refracted.value;
    }
}

void multiply(ScalarKind kind, Components left, Components right, size_t inner, std::span<Scalar> result) {
    const size_t rows = left.size() / inner;
    for (size_t index = 0; index < result.size(); ++index) {
        const Components column = right.subspan(index / rows * inner, inner);
        const size_t row = index % rows;
        Real sum = Real{kind, left[row]} * Real{kind, column[0]};
        for (size_t term = 1; term < inner; ++term) {
            sum = sum + Real{kind, left[term * rows + row]} * Real{kind, column[term]};
        }
        result[index] = sum.value;
    }
}

void transpose(Components matrix, size_t rows, std::span<Scalar> result) {
    const size_t columns = matrix.size() / rows;
    for (size_t index = 0; index < matrix.size(); ++index) {
        result[index % rows * columns + index / rows] = matrix[index];
    }
}

Scalar determinant(ScalarKind kind, Components matrix, size_t rows) {
    assert(rows <= most_rows && matrix.size() == rows * rows);
    if (rows == 1) {
        return matrix[0];
    }
    Real sum{kind, {}};
    for (size_t row = 0; row < rows; ++row) {
        sum = sum + Real{kind, matrix[row]} * cofactor(kind, matrix, rows, 0, row);
    }
    return sum.value;
}

void inverse(ScalarKind kind, Components matrix, size_t rows, std::span<Scalar> result) {
    const Real divisor{kind, determinant(kind, matrix, rows)};
    for (size_t index = 0; index < matrix.size(); ++index) {
        result[index] = (cofactor(kind, matrix, rows, index % rows, index / rows) / divisor).value;
    }
}

}  // namespace sheen::eval
