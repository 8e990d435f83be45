#pragma once

#include <span>

#include "front/check/context.h"

// `[[...]]` on statements (GL_EXT_control_flow_attributes and its sequel) and on the entry point.

namespace sheen::front {

struct Attribute {
    Identifier name;
    const Expression* argument = nullptr;  ///< May be null, poison, or not a constant.
};

using Attributes = std::span<const Attribute>;

/// Checks the attributes of a statement that is yet to be read, and gives what they ask of it.
ControlHint check_selection_attributes(Context& context, Attributes attributes);
ControlHint check_loop_attributes(Context& context, Attributes attributes, LoopAttributes& loop);

void check_function_attributes(Context& context, Attributes attributes);

}  // namespace sheen::front
