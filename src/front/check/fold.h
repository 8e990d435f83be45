#pragma once

#include <optional>

#include "front/check/context.h"
#include "front/tree/expression.h"

// Constant folding (GLSL 4.60, section 4.3.3) and specialization-constant operations (section 4.11).

namespace sheen::front {

/// The value of a node whose operands are all `ConstantExpression`s, or nothing if the node is not a constant
/// expression: a built-in that is never folded, a comma, a call, an assignment. Constant indices are in range.
std::optional<Constant> fold(Context& context, const Expression& node);

/// Whether a node whose operands are constants and specialization constants is a specialization constant itself.
bool is_specialization_operation(const Expression& node);

/// Whether a node's operands are all constants or specialization constants, and at least one is the latter.
bool has_only_specialization_operands(const Expression& node);

/// The value of a constant or a specialization constant when nothing is specialized.
Constant default_value(Context& context, const Expression& expression);

}  // namespace sheen::front
