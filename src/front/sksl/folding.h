#pragma once

#include "front/check/context.h"
#include "front/tree/expression.h"

// Skia's folding. It finds more constants than GLSL's does, and some of what it finds are errors.

namespace sheen::front::sksl {

/// What replaces a node whose operands are in place: a constant, one of its operands, or poison after an error. Null
/// if the node stays.
const Expression* fold_node(Context& context, const Expression& node);

/// The constant that takes the place of `node`.
ConstantExpression* replace_by(Context& context, const Expression& node, Constant value);

/// Like `fold_node`, for a node with an operand that is not constant, such as `x * 0` or `true ? x : y`.
const Expression* simplify_node(Context& context, const Expression& node);

/// Reports, and returns false, if folding finds an error once the constant arguments of `call` are put in their places.
bool check_inlined_call(Context& context, const CallExpression& call);

}  // namespace sheen::front::sksl
