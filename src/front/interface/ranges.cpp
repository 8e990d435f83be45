#include "front/interface/ranges.h"
#include "base/sort.h"

#include <algorithm>
#include <tuple>

namespace sheen::front {

void Ranges::claim(Arena& arena, uint32_t space, uint64_t begin, uint64_t size, const Identifier& owner) {
    if (size != 0) {
        ranges_.push_back(arena, {space, ranges_.size(), begin, begin + size, &owner});
    }
}

std::span<const Overlap> Ranges::find_overlaps(Arena& arena) {
    if (ranges_.size() < 2) {
        return {};
    }
    sort(ranges_, [](const Range& left, const Range& right) {
        return std::tie(left.space, left.begin, left.order) < std::tie(right.space, right.begin, right.order);
    });
    ArenaVector<Overlap> overlaps;
    const Range* furthest = nullptr;
    for (const Range& range : ranges_) {
        const bool is_same_space = furthest != nullptr && furthest->space == range.space;
        if (is_same_space && range.begin < furthest->end) {
            const bool is_later = range.order > furthest->order;
            const Range& earlier = is_later ? *furthest : range;
            const Range& later = is_later ? range : *furthest;
            overlaps.push_back(arena, {earlier.owner, later.owner, range.begin});
        }
        if (!is_same_space || range.end > furthest->end) {
            furthest = &range;
        }
    }
    return overlaps.span();
}

}  // namespace sheen::front
