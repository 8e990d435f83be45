#pragma once

#include "front/check/context.h"
#include "front/check/overloads.h"

// Explaining why a call has no function to go to.

namespace sheen::front {

void report_not_a_function(Context& context, const Identifier& name, const Symbol& symbol);

/// For a name that this source has no function of: it may be misspelt, or be a built-in of some other source.
void report_missing_function(Context& context, const Identifier& name, const OverloadSet& overloads,
                             Expressions arguments);

/// Reports a call of a function that SPIR-V has left behind, such as `texture2D`. Returns false if `name` is none.
bool report_retired_function(Context& context, std::string_view name, Span span);

void report_no_overload(Context& context, const Identifier& name, const OverloadSet& overloads, Expressions arguments);

void report_ambiguity(Context& context, const Identifier& name, const Resolution& resolution, Expressions arguments);

}  // namespace sheen::front
