#pragma once

#include "front/check/context.h"
#include "front/check/overloads.h"

namespace sheen::front {

/// The call of a built-in `overload` that takes the arguments, none of which is poison. Returns it folded if it can be.
const Expression* make_builtin_call(Context& context, const Identifier& name, const Overload& overload,
                                    Expressions arguments, Span span);

}  // namespace sheen::front
