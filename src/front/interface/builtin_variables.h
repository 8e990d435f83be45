#pragma once

#include "front/builtins/builtin_variable_table.h"
#include "front/check/context.h"

// Turning the rows of the built-in variables into types and qualifiers.

namespace sheen::front {

/// Each call gives an array a length of its own.
const Type* make_builtin_type(Context& context, const BuiltinType& type);

Qualifiers make_builtin_qualifiers(const Context& context, Storage storage, const BuiltinType& type,
                                   BuiltinVariable meaning);

/// Whether some version or stage has a built-in variable or constant of that name.
bool is_builtin_variable_name(const Context& context, const Identifier& name);

}  // namespace sheen::front
