#pragma once

#include "front/check/context.h"
#include "front/check/operand_rules.h"
#include "front/tree/parameterized_type.h"

// The operators and constructors of cooperative matrices (GL_KHR_cooperative_matrix). Only a matrix that is made from a
// scalar can be a constant, and its value is that scalar.

namespace sheen::front {

/// Whether `type` is a cooperative matrix whose components have arithmetic.
bool has_cooperative_arithmetic(const Type* type);

/// `+`, `-`, `*` or `/`, with a cooperative matrix on either side.
OperandFit fit_cooperative_operands(BinaryOperator operation, const Type* left, const Type* right);

/// There is at least one argument, and none is poison.
const Expression* construct_cooperative_matrix(Context& context, const Type* type, Expressions arguments, Span span);

const Expression* make_cooperative_length(Context& context, const Expression* matrix, Span span);

}  // namespace sheen::front
