#pragma once

#include "lower/context.h"

namespace sheen::lower {

/// One of SkSL's `blend_` functions.
ir::ValueId lower_blend_call(Context& context, const front::BuiltinCallExpression& call);

}  // namespace sheen::lower
