#pragma once

#include <cstdint>

#include "front/check/context.h"

// Locations of inputs, outputs and uniforms (GLSL 4.60, sections 4.4.1, 4.4.2 and 4.4.3).

namespace sheen::front {

/// The consecutive locations that a variable or a member with these qualifiers takes, not counting the dimension for
/// vertices. Saturates somewhere past `last_location`.
uint32_t location_count(const Language& language, const Qualifiers& qualifiers, const Type* type);

/// Hands a block's location down to its members where any of them has one, and reports what overlaps.
void finish_locations(Context& context);

}  // namespace sheen::front
