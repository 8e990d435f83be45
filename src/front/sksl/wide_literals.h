#pragma once

#include <string_view>

#include "front/check/context.h"

// A pipeline program has doubles but no suffix for them, so its float literals keep a double's digits until they meet
// a type.

namespace sheen::front::sksl {

/// The literal of `digits`, a decimal number without a sign that a `float` can hold.
ConstantExpression* make_wide_literal(Context& context, std::string_view digits, bool is_negative, Span span);

/// The `wide_value` of arithmetic on literals. Null for any other `node`.
const double* fold_wide_value(Context& context, const Expression& node);

}  // namespace sheen::front::sksl
