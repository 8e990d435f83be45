#pragma once

#include "front/check/context.h"
#include "front/check/overloads.h"

// Explaining why a call has no function to go to.

namespace sheen::front {

void report_not_a_function(Context& context, const Identifier& name, const Symbol& symbol);

/// For a name that this source has no function of: it may be misspelt, or be a built-in of some other source.
void report_missing_function(Context& context, const Identifier& name, const OverloadSet& overloads,
                             Expressions arguments);

void report_no_overload(Context& context, const Identifier& name, const OverloadSet& overloads, Expressions arguments);

void report_ambiguity(Context& context, const Identifier& name, const Resolution& resolution, Expressions arguments);

}  // namespace sheen::front
