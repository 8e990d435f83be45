#pragma once

#include "front/builtins/signature.h"
#include "front/check/context.h"

namespace sheen::front {

/// Checks what a built-in function asks of its arguments beyond their types, and of the place where it is called.
/// The arguments fit `signature`, and are not converted yet. Reports the first mistake, and then returns false.
bool check_builtin_rules(Context& context, const Identifier& name, const Signature& signature, Expressions arguments);

}  // namespace sheen::front
