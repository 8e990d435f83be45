#pragma once

#include <string_view>

#include "front/check/context.h"
#include "front/tree/expression.h"

// Reading and writing. Whatever consumes an expression calls one of these, or both, on it.

namespace sheen::front {

/// Records that the value is read. Reports, and returns false, if it is `writeonly`.
bool check_read(Context& context, const Expression* expression);

/// `check_read` for the two places where glslc lets `writeonly` memory be read, and shaders rely on that: the target of
/// `+=` and its kin, and the argument of a built-in function. The memory then loses its `writeonly`.
bool check_tolerated_read(Context& context, const Expression* expression);

/// Records that the expression is written. Reports, and returns false, if it cannot be. `action` completes
/// "cannot ... 'x'": "assign to", "increment", "bind an 'out' parameter to".
bool check_write(Context& context, const Expression* expression, std::string_view action);

/// Records a use that touches no memory, such as passing an image or asking for an array's length.
void note_use(const Expression* expression);

/// Adds a note that shows where `name` is declared, unless it is built in.
void note_declaration(const diag::Report& report, const Identifier& name);

}  // namespace sheen::front
