#pragma once

#include "front/tree/expression.h"
#include "lower/context.h"

namespace sheen::lower {

/// The functions of GL_EXT_integer_dot_product.
ir::ValueId lower_integer_dot(Context& context, const front::BuiltinCallExpression& call);

}  // namespace sheen::lower
