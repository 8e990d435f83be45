#pragma once

#include "front/tree/expression.h"
#include "lower/context.h"

namespace sheen::lower {

/// The functions of GL_EXT_integer_dot_product.
ir::ValueId lower_integer_dot(Context& context, const front::BuiltinCallExpression& call);

/// `bitCount`, `findLSB` or `findMSB` of 64-bit integers. Vulkan has them only for 32 bits.
ir::ValueId lower_wide_bit_search(Context& context, const front::BuiltinCallExpression& call);

/// `dot` of two scalars.
ir::ValueId lower_scalar_dot(Context& context, const front::BuiltinCallExpression& call);

}  // namespace sheen::lower
