#pragma once

#include "front/check/context.h"
#include "front/tree/expression.h"

// Expressions on buffer references: GL_EXT_buffer_reference, GL_EXT_buffer_reference2 and
// GL_EXT_buffer_reference_uvec2. No operand is poison.

namespace sheen::front {

/// The block that `reference` refers to, to select a member from.
const Expression* dereference(Context& context, const Expression* reference);

/// A constructor whose type or whose first argument is a reference.
const Expression* check_reference_constructor(Context& context, const Type* type, Expressions arguments, Span span);

/// Checks an operator with a reference on either side, and converts an integer on the other to `int64_t`. Returns the
/// result's type, or null after an error. `spelling` is the operator as it is written.
const Type* fit_reference_operands(Context& context, BinaryOperator operation, std::string_view spelling,
                                   const Expression*& left, const Expression*& right, Span sign);

}  // namespace sheen::front
