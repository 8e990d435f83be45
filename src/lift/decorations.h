#pragma once

#include "lift/context.h"

// Names and decorations. Those with at most one number become part of a declaration. The others wait until every id has
// its meaning, and become inline decorations.

namespace sheen::lift {

/// A member of a struct but for its type. An offset in a block of outputs is that of transform feedback.
ir::Member lift_member(Context& context, ResultId structure, uint32_t index, bool is_output);

/// Keeps the decorations of a struct that are not its role.
void annotate_struct(Context& context, ResultId id, ir::TypeId structure);

void annotate_function(Context& context, ResultId id, ir::FunctionId function);

/// Whether an operation has a decoration that changes or limits what it computes, which no pass knows of.
bool has_arithmetic_decoration(const Context& context, ResultId id);

/// Call it last.
void lift_waiting_decorations(Context& context);

}  // namespace sheen::lift
