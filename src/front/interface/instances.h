#pragma once

#include "front/tree/unit.h"

// Variables that may be the instances of blocks.

namespace sheen::front {

/// A block's instance goes by the block's name where it has none of its own.
inline const Identifier& display_name(const Variable& variable) {
    return variable.name.id ? variable.name : innermost_element(variable.type)->structure->name;
}

/// The block that `variable` is an instance of, or an array of instances of, or null.
inline Struct* block_of(const Variable& variable) {
    const Type* element = innermost_element(variable.type);
    return element->is_struct() && element->structure->is_block ? element->structure : nullptr;
}

}  // namespace sheen::front
