#pragma once

#include "lower/context.h"

namespace sheen::lower {

/// The type of what a global variable stores: laid out and decorated if it is a block, with its format if an image.
ir::TypeId lower_global_type(Context& context, const front::Variable& variable);

/// Whether a type that has been lowered has a `precise` member at any depth.
bool has_precise_member(const Context& context, const front::Type* type);

/// The length of an array that has one: a constant or a specialization constant.
ir::ValueId lower_array_length(Context& context, const front::ArrayLength& length);

}  // namespace sheen::lower
