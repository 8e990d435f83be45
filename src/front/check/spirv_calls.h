#pragma once

#include <string_view>

#include "front/check/context.h"
#include "front/check/declared.h"

// Calls that stand for an instruction of SPIR-V, and arguments that are passed in SPIR-V's ways.

namespace sheen::front {

/// Checks the argument of a parameter that is `spirv_by_reference` or `spirv_literal`. Poison after an error.
const Expression* pass_spirv_argument(Context& context, const Expression* argument, const Variable& parameter);

const Expression* check_debug_printf(Context& context, std::string_view format, Expressions arguments, Span span);

/// `spirv_decorate(...)(value)`: a copy of the value that has the decorations.
const Expression* check_decorated_value(Context& context, const DeclaredQualifiers& declared, const Expression* value,
                                        Span span);

}  // namespace sheen::front
