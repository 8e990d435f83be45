#pragma once

#include "front/check/context.h"
#include "front/check/declared.h"
#include "front/check/functions.h"

// What a runtime effect shares with its host: `main`, uniforms and children.

namespace sheen::front::sksl {

/// "half4 main(float2 position)", or the like for the effect's kind.
std::string_view describe_effect_main(const Language& language);

void check_effect_main(Context& context, const Function& main, const Prototype& prototype);

/// Takes the place of `check_global_variable`.
void check_effect_global(Context& context, Variable& variable, const DeclaredQualifiers& declared);

/// `child.name(arguments)`, where `child` is a `shader`, a `colorFilter`, a `blender` or poison.
const Expression* check_child_method(Context& context, const Expression* child, const Identifier& name,
                                     Expressions arguments, Span span);

/// `child.name` without a call, which is always an error.
const Expression* check_child_member(Context& context, const Expression* child, const Identifier& name);

}  // namespace sheen::front::sksl
