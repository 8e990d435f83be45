#pragma once

#include <cstdint>
#include <span>

#include "base/arena.h"
#include "base/arena_vector.h"
#include "front/tree/identifier.h"

namespace sheen::front {

/// Two declarations that claim the same number.
struct Overlap {
    const Identifier* earlier = nullptr;
    const Identifier* later = nullptr;
    uint64_t at = 0;
};

/// Collects the offsets, locations or ids that declarations claim, to find those that collide.
class Ranges {
public:
    /// Ranges in different `space`s, such as different buffers, never collide. `owner` must outlive this.
    void claim(Arena& arena, uint32_t space, uint64_t begin, uint64_t size, const Identifier& owner);

    std::span<const Overlap> find_overlaps(Arena& arena);

private:
    struct Range {
        uint32_t space;
        uint32_t order;
        uint64_t begin;
        uint64_t end;
        const Identifier* owner;
    };

    ArenaVector<Range> ranges_;
};

}  // namespace sheen::front
