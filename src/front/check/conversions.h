#pragma once

#include "front/check/context.h"
#include "front/tree/expression.h"

// Implicit conversions (GLSL 4.60, section 4.1.10).

namespace sheen::front {

bool converts_implicitly(const Language& language, ScalarKind from, ScalarKind to);

/// Also true where the types are the same.
bool converts_implicitly(const Language& language, const Type* from, const Type* to);

/// Gives a scalar, a vector or a matrix components of another kind, whether or not that may happen implicitly.
const Expression* convert_components(Context& context, const Expression* expression, ScalarKind to);

/// `expression` as a `to`, or null if no implicit conversion does that. Poison on either side gives poison.
const Expression* try_convert(Context& context, const Expression* expression, const Type* to);

/// Adds a note with the constructor that would do what no implicit conversion does, if there is one.
void suggest_constructor(Context& context, const diag::Report& report, const Type* from, const Type* to);

}  // namespace sheen::front
