#pragma once

#include "front/check/context.h"
#include "front/tree/expression.h"

// Where SkSL's expressions differ from GLSL's. The checker calls these on operands that are readable and not poison.

namespace sheen::front::sksl {

// operators.cpp

/// Of two types, the one that the other is coerced to more cheaply. Null if neither can be.
const Type* common_type(const Language& language, const Type* left, const Type* right);

/// Reports, and returns false, if strict ES2 lacks the operator on integers that is spelled `sign`.
bool require_integer_operator(Context& context, std::string_view sign, Span span);

/// Reports, and returns false, if strict ES2 cannot copy, compare or make a value of `type`.
bool require_array_values(Context& context, const Type* type, Span span);

/// For an operand of the operator `sign`, which is "?:" or ",". Reports, and returns false, if its type is not allowed.
bool check_passed_operand(Context& context, const Expression& operand, std::string_view sign);

/// An integer literal as an `int`. Anything else stays as it is.
const Expression* settle_integer(Context& context, const Expression* operand);

/// The right side of a comma. As beside any operator, an integer literal there takes the type of an integer on the
/// left.
const Expression* settle_last_operand(Context& context, const Expression& left, const Expression* right);

/// The right side of `+=` and its kin with the components of the left side, if it can be coerced to those.
const Expression* coerce_to_target(Context& context, const Expression* value, const Type* target);

// constructors.cpp

/// A scalar, a vector or a matrix, from at least one argument.
const Expression* check_numeric_constructor(Context& context, const Type* type, Expressions arguments, Span span);

/// A vector or a matrix from arguments that have its kind of component, and the right number of them.
const Expression* make_numeric_constructor(Context& context, const Type* type, Expressions arguments, Span span);

// swizzles.cpp

const Expression* check_swizzle(Context& context, const Expression* base, const Identifier& name, Span span);

}  // namespace sheen::front::sksl
