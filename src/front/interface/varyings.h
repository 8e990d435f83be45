#pragma once

#include <string_view>

#include "front/check/context.h"
#include "front/check/declared.h"
#include "front/interface/layout_qualifiers.h"

// What the user's inputs and outputs may be (GLSL 4.60, sections 4.3.4, 4.3.6, 4.5 and 4.8).

namespace sheen::front {

/// Reports the first of `modifiers` that is not `allowed`, and removes them all. `subject` is what has them.
void restrict_modifiers(Context& context, Modifiers& modifiers, Modifiers allowed, Span span, std::string_view subject);

/// Removes, and reports, the modifiers that an input or an output cannot have in this stage.
void check_varying_modifiers(Context& context, Qualifiers& qualifiers, Span span);

/// Reports, and returns false, if the stage has no inputs or outputs of the user's at all.
bool check_stage_has_varyings(Context& context, Storage storage, Span span);

void check_varying_variable(Context& context, Variable& variable, const DeclaredQualifiers& declared);

/// The member has its block's storage and its own `settings` already. Returns false if it can have no location.
bool check_varying_member(Context& context, Member& member, const Declarator& declarator,
                          const LayoutSettings& settings);

}  // namespace sheen::front
