#pragma once

#include "lower/context.h"

// The kinds of expression that `lower_value` hands on.

namespace sheen::lower {

/// Evaluates an expression for its side effects alone.
void lower_effects(Context& context, const front::Expression& expression);

/// Reads a variable, an element, a member or a swizzle.
ir::ValueId lower_access(Context& context, const front::Expression& expression);

/// The same value in a type of another layout.
ir::ValueId relayout(Context& context, ir::ValueId value, ir::TypeId type);

/// Whether an expression is, or is a part of, a variable that has storage.
bool is_in_memory(Context& context, const front::Expression& expression);

ir::ValueId lower_constructor(Context& context, const front::ConstructorExpression& constructor);
ir::ValueId lower_unary(Context& context, const front::UnaryExpression& unary);

/// Any binary operator whose operands are both evaluated, so not the comma.
ir::ValueId apply_binary(Context& context, front::BinaryOperator operation, ir::ValueId left, ir::ValueId right);

/// Makes `&&` or `||` of a left side that is evaluated already.
ir::ValueId lower_short_circuit(Context& context, const front::BinaryExpression& binary, ir::ValueId left);

ir::ValueId lower_conditional(Context& context, const front::ConditionalExpression& conditional);

/// Marks `value` as relaxed if `expression` is, and if `value` was made since the module had `first` values.
void mark_precision(Context& context, const front::Expression& expression, ir::ValueId value, uint32_t first);

}  // namespace sheen::lower
