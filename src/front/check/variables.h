#pragma once

#include "front/check/context.h"
#include "front/check/declared.h"
#include "front/check/initializers.h"

namespace sheen::front {

/// Declares a global or a local variable; `initializer` may be null. Returns null if no new variable came of it.
Variable* declare_variable(Context& context, const Declarator& declarator, const Initializer* initializer);

/// Gives each implicitly sized array of the function that just ended the length that its indices need.
void settle_local_arrays(Context& context);

/// A declaration such as `highp struct S { ... };` or `int[];`, whose type and qualifiers must still be sound.
void check_nameless_declaration(Context& context, const DeclaredQualifiers& declared, const Type* type, Span span);

}  // namespace sheen::front
