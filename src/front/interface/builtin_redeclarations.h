#pragma once

#include "front/builtins/builtin_variable.h"
#include "front/check/context.h"
#include "front/check/declared.h"

namespace sheen::front {

/// Checks that `declarator` repeats `type`, which is that of a built-in. It may give an unsized array its length.
void redeclare_builtin_type(Context& context, const Declarator& declarator, BuiltinVariable meaning, const Type* type);

}  // namespace sheen::front
