#pragma once

#include "front/check/context.h"

namespace sheen::front {

/// Reports an array without a size in ESSL, which sizes none by its uses.
void check_size_is_given(Context& context, const Identifier& name, const Type* type);

/// The same for a global, which may be an array of descriptors that gets its size at run time. OpenGL sizes no array
/// of blocks by its uses.
void check_size_is_given(Context& context, const Variable& variable);

/// Reports the specialization constants that share an id.
void finish_specialization_constants(Context& context);

}  // namespace sheen::front
