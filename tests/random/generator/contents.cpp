#include "generator/contents.h"

#include <algorithm>
#include <bit>

namespace sheen::random {

namespace {

/// In words.
int alignment_of(const Type& type, Layout layout) {
    if (type.kind == Kind::Scalar || type.kind == Kind::Vector) {
        return type.count() == 3 ? 4 : type.count();
    }
    if (layout.is_std140) {
        return 4;
    }
    if (type.kind == Kind::Matrix && layout.is_row_major) {
        return type.count() == 2 ? 2 : 4;
    }
    int greatest = 1;
    for (const Type* part : type.parts) {
        greatest = std::max(greatest, alignment_of(*part, layout));
    }
    return greatest;
}

void pad(Buffer& buffer, int alignment) {
    constexpr uint32_t padding = std::bit_cast<uint32_t>(1000.0F);
    while (buffer.words.size() % alignment != 0) {
        buffer.words.push_back(padding);
    }
}

void append_scalars(Buffer& buffer, Dice& dice, Base base, int count) {
    for (int index = 0; index < count; ++index) {
        if (base == Base::Float) {
            buffer.float_words.push_back(static_cast<uint32_t>(buffer.words.size()));
        }
        buffer.words.push_back(random_scalar(dice, base));
    }
}

}  // namespace

uint32_t random_scalar(Dice& dice, Base base) {
    if (base == Base::Bool) {
        return dice.below(2);
    }
    if (base == Base::Float) {
        const int quarters = dice.chance(40) ? dice.pick({0, 4, 4, -4, 8, 2}) : dice.between(-40, 40);
        return std::bit_cast<uint32_t>(static_cast<float>(quarters) / 4);
    }
    switch (dice.below(10)) {
        case 0:
            return dice.word();
        case 1:
            return dice.pick({0x7FFFFFFFU, 0x80000000U, 0xFFFFFFFFU, 0xFFFFU, 0xFFU, 31U, 32U});
        case 2:
            return 1U << dice.below(32);
        case 3:
        case 4:
            return dice.below(2);
        default:
            return static_cast<uint32_t>(dice.between(base == Base::Int ? -6 : 0, 12));
    }
}

void append_member(Buffer& buffer, Dice& dice, const Type& type, Layout layout) {
    const int alignment = alignment_of(type, layout);
    pad(buffer, alignment);
    if (type.is_aggregate()) {
        for (const Type* part : type.parts) {
            append_member(buffer, dice, *part, layout);
            pad(buffer, type.kind == Kind::Array ? alignment : 1);
        }
        pad(buffer, alignment);
    } else if (type.kind == Kind::Matrix) {
        const int vectors = layout.is_row_major ? type.parts[0]->count() : type.count();
        for (int index = 0; index < vectors; ++index) {
            append_scalars(buffer, dice, Base::Float, type.scalar_count() / vectors);
            pad(buffer, alignment);
        }
    } else {
        append_scalars(buffer, dice, type.base, type.count());
    }
}

}  // namespace sheen::random
