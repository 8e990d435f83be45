#pragma once

#include <cstdint>
#include <string_view>

#include "front/builtins/builtin_variable.h"
#include "front/check/context.h"

namespace sheen::front {

/// Where the built-in variable or member that has `qualifiers` was first used, or nowhere.
Span first_builtin_use(const Context& context, const Qualifiers& qualifiers);

/// Reports a built-in array that needs more elements than its limit allows.
void check_builtin_length(Context& context, BuiltinVariable meaning, std::string_view name, uint64_t length, Span span);

/// Checks the uses against the stage's layout, which may have come after them, and settles the
/// built-ins that SPIR-V lacks.
void finish_builtin_uses(Context& context);

}  // namespace sheen::front
