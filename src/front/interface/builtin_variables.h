#pragma once

#include "front/builtins/builtin_variable_table.h"
#include "front/check/context.h"

// Turning the rows of the built-in variables into types and qualifiers.

namespace sheen::front {

constexpr std::string_view builtin_prefix = "gl_";

/// A name that the source need not have spelt. An empty `text` gives none.
Identifier make_identifier(Context& context, std::string_view text, Span span);

/// Whether `gate` is open. If not, reports what the built-in `name` needs.
bool require_builtin_name(Context& context, const Gate& gate, const Identifier& name);

/// Reports a member that the redeclaration of `block` does not have.
void report_left_out(Context& context, const Identifier& name, std::string_view block, Span redeclaration);

Variable* add_builtin_global(Context& context, const Identifier& name, const Type* type, const Qualifiers& qualifiers);

/// Each call gives an array a length of its own.
const Type* make_builtin_type(Context& context, const BuiltinType& type);

Qualifiers make_builtin_qualifiers(const Context& context, Storage storage, const BuiltinType& type,
                                   BuiltinVariable meaning);

/// Whether some version or stage has a built-in variable or constant of that name.
bool is_builtin_variable_name(const Context& context, const Identifier& name);

}  // namespace sheen::front
