#pragma once

#include <cstdint>
#include <span>

#include "base/optional_number.h"
#include "write/glsl/context.h"

namespace sheen::write::glsl {

struct PlacedMember {
    uint32_t index = 0;
    bool is_row_major = false;
    OptionalNumber offset;       ///< Where it is not the one that the rules give, and the target can say so.
    uint32_t padding_start = 0;  ///< Otherwise, unused bytes from here...
    uint32_t padding_end = 0;    ///< ...to here put it in its place.
};

/// How to declare a uniform or storage block so that each byte is where the IR has it.
struct BlockLayout {
    bool is_std430 = false;
    std::span<const PlacedMember> members;  ///< By offset.
};

/// Fills `State::layouts`, and refuses the blocks that no qualifiers describe.
void find_block_layouts(Context& context);

}  // namespace sheen::write::glsl
