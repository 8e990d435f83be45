#pragma once

#include "front/tree/expression.h"
#include "lower/context.h"

namespace sheen::lower {

/// The functions of GL_EXT_integer_dot_product.
ir::ValueId lower_integer_dot(Context& context, const front::BuiltinCallExpression& call);

/// The functions that count, find and move bits, on integers of another width than 32. Vulkan has `opcode` only for
/// that.
ir::ValueId lower_sized_bits(Context& context, const front::BuiltinCallExpression& call, ir::Opcode opcode);

/// `dot` of two scalars.
ir::ValueId lower_scalar_dot(Context& context, const front::BuiltinCallExpression& call);

}  // namespace sheen::lower
