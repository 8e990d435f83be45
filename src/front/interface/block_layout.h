#pragma once

#include <cstdint>
#include <span>

#include "base/arena.h"
#include "base/arena_vector.h"
#include "front/tree/qualifiers.h"
#include "front/tree/type.h"
#include "layout/layout.h"

namespace sheen::front {

/// Lays out the types inside the blocks of one unit (GLSL 4.60, section 4.4.5). Each struct is worked out once for each
/// packing and order, so time is linear in the source.
///
/// `packing` is the block's, and `order` that of the block's member which holds the type. In a checked unit, whatever
/// lies in a block fits 32 bits. An array without a literal length counts its default length, or one element.
class BlockLayouts {
public:
    explicit BlockLayouts(Arena& arena) : arena_(arena) {}

    /// The size and the alignment.
    layout::Extent extent(const Type* type, Packing packing, MatrixOrder order);

    uint32_t array_stride(const Type* array, Packing packing, MatrixOrder order);

    /// `type` is a matrix, or an array of them at any depth.
    static uint32_t matrix_stride(const Type* type, Packing packing, MatrixOrder order);

    /// One for each member, from the start of the struct. A block's members keep their own offsets and orders.
    std::span<const uint32_t> member_offsets(const Struct& structure, Packing packing, MatrixOrder order);

private:
    struct StructLayout {
        layout::Rules rules;
        bool is_row_major;
        layout::Extent extent;
        std::span<const uint32_t> offsets;
        const StructLayout* next;  ///< Of the same struct.
    };

    const StructLayout& struct_layout(const Struct& structure, Packing packing, MatrixOrder order);

    Arena& arena_;
    ArenaVector<const StructLayout*> layouts_;  ///< By `Struct::index`.
};

/// `shared` and `packed` leave the layout to the implementation, and get std140's.
layout::Rules layout_rules(Packing packing);

}  // namespace sheen::front
