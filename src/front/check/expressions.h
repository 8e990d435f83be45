#pragma once

#include "front/check/context.h"
#include "front/tree/expression.h"

// The checks of GLSL 4.60, chapter 5. Each takes checked operands, which may be poison, and gives a checked
// expression, which is poison after an error. `span` covers the whole expression, and `sign` its operator.

namespace sheen::front {

/// A name that stands for a value.
const Expression* check_name(Context& context, const Identifier& name);

const Expression* check_unary(Context& context, UnaryOperator operation, const Expression* operand, Span span);
const Expression* check_binary(Context& context, BinaryOperator operation, const Expression* left,
                               const Expression* right, Span sign);
const Expression* check_conditional(Context& context, const Expression* condition, const Expression* if_true,
                                    const Expression* if_false, Span sign);

const Expression* check_assignment(Context& context, const Expression* target, const Expression* value, Span sign);
const Expression* check_compound_assignment(Context& context, BinaryOperator operation, const Expression* target,
                                            const Expression* value, Span sign);
const Expression* check_increment(Context& context, const Expression* target, bool is_decrement, bool is_postfix,
                                  Span span);

const Expression* check_index(Context& context, const Expression* base, const Expression* index, Span span);

/// `base.name`: a member or a swizzle.
const Expression* check_selection(Context& context, const Expression* base, const Identifier& name);

/// `base.name()`.
const Expression* check_method(Context& context, const Expression* base, const Identifier& name, Span span);

const Expression* check_constructor(Context& context, const Type* type, Expressions arguments, Span span);

/// The condition of `subject` ("'if'"), which must be one bool.
const Expression* check_condition(Context& context, const Expression* condition, std::string_view subject);

/// Reports an array that is copied, compared or made in a version that can only index and pass arrays.
bool require_array_values(Context& context, const Type* type, Span span);

/// Reports a value that cannot be copied or compared whole: one with an opaque part, an array whose size is not a
/// literal, or a block. `action` completes "cannot ...".
bool check_whole_value(Context& context, const Expression* value, std::string_view action);

/// Member `index` of `base`.
const Expression* make_member(Context& context, const Expression* base, uint32_t index, Span span);

/// An array or a struct from elements of the right types.
const Expression* make_aggregate(Context& context, const Type* type, Expressions elements, Span span);

}  // namespace sheen::front
