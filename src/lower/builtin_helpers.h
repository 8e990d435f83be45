#pragma once

#include "lower/context.h"

namespace sheen::lower {

/// SkSL's `saturate`, `premul`, `unpremul`, `cross_length_2d` and `perp`.
ir::ValueId lower_helper_call(Context& context, const front::BuiltinCallExpression& call);

}  // namespace sheen::lower
