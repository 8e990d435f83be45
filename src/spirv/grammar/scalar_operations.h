#pragma once

#include <optional>

#include "eval/scalar.h"
#include "spirv/grammar/generated/enums.h"

namespace sheen::spirv {

struct TypedScalar {
    ScalarKind kind = ScalarKind::Bool;
    Scalar value;
};

/// The same bits as a signed or an unsigned integer. A float or a bool stays as it is.
TypedScalar as_signed(TypedScalar operand);
TypedScalar as_unsigned(TypedScalar operand);

/// One component of an `OpSpecConstantOp` with one operand. None if `op` is no such operation, or the kinds are wrong.
std::optional<Scalar> apply_unary(Op op, ScalarKind result, TypedScalar operand);

/// The same with two operands.
std::optional<Scalar> apply_binary(Op op, ScalarKind result, TypedScalar left, TypedScalar right);

}  // namespace sheen::spirv
