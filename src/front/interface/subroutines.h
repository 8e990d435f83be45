#pragma once

#include <span>

#include "front/check/context.h"
#include "front/check/declared.h"
#include "front/check/functions.h"

// Subroutines (GLSL 4.60, section 6.1.2).
//
// They leave no node of their own in the tree. A subroutine uniform is a `uint` uniform that holds a function's index.
// A subroutine type is a function of that name which takes such an index before its parameters, and switches on it.

namespace sheen::front {

/// `subroutine vec4 Shade(vec3 normal);`
void declare_subroutine_type(Context& context, const Prototype& prototype);

/// The symbol of the subroutine type called `name`. Reports, and returns null, if there is none.
const Symbol* find_subroutine_type(Context& context, const Identifier& name);

/// `subroutine uniform Shade shade[2];` The declarator has `uint` in place of `type`, which is null after an error.
void declare_subroutine_uniform(Context& context, const Symbol* type, const Declarator& declarator);

/// Makes `context.function`, which has the qualifiers `declared`, a subroutine of each type that they list.
void define_subroutine(Context& context, const DeclaredQualifiers& declared);

/// The index, or the array of them, that the subroutine uniform `symbol` holds.
const Expression* use_subroutine_uniform(Context& context, const Symbol& symbol, Span span);

/// A call through `selector`, which is the subroutine uniform `symbol` or an element of it.
const Expression* check_subroutine_call(Context& context, const Symbol& symbol, const Expression* selector,
                                        Expressions arguments, Span span);

/// Reports a subroutine uniform that an expression does not call.
const Expression* refuse_subroutine_value(Context& context, const Symbol& symbol, const Expression* use);

/// After the last declaration: numbers the functions, and gives each type that is called its switch.
void finish_subroutines(Context& context);

}  // namespace sheen::front
