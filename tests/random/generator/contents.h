#pragma once

#include "generator/dice.h"
#include "generator/shader.h"
#include "generator/types.h"

namespace sheen::random {

struct Layout {
    bool is_std140 = false;
    bool is_row_major = false;
};

/// The bits of a scalar. Small numbers and the edges of the range are the most likely. A float is in `stored_range`.
uint32_t random_scalar(Dice& dice, Base base);

/// Adds a member of a block, with random contents, where section 7.6.2.2 of OpenGL 4.6 puts it.
void append_member(Buffer& buffer, Dice& dice, const Type& type, Layout layout);

}  // namespace sheen::random
