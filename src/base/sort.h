#pragma once

#include <cstddef>
#include <functional>
#include <iterator>
#include <utility>
#include <vector>

// Stable sorting, so that no output depends on the standard library. The algorithm is compiled once: each use of
// std::sort would add about 3 kB to the library.

namespace sheen {

using PlaceComparison = bool (*)(const void* context, size_t left, size_t right);

/// For each place, the place of the item that belongs there. Empty if every item is in its place.
std::vector<size_t> sorted_order(size_t count, PlaceComparison is_less, const void* context);

template <typename Range, typename Less = std::less<>>
void sort(Range&& range, const Less& is_less = {}) {
    const auto items = std::begin(range);
    const auto count = static_cast<size_t>(std::end(range) - items);
    const auto compare = [&](size_t left, size_t right) -> bool {
        return is_less(items[left], items[right]);
    };
    const PlaceComparison erased = [](const void* context, size_t left, size_t right) {
        return (*static_cast<decltype(&compare)>(context))(left, right);
    };
    std::vector<size_t> order = sorted_order(count, erased, &compare);
    for (size_t start = 0; start < order.size(); ++start) {
        size_t place = start;
        while (order[place] != start) {
            std::swap(items[place], items[order[place]]);
            place = std::exchange(order[place], place);
        }
        order[place] = place;
    }
}

/// By a member, or by what a function gives for each item.
template <typename Range, typename Key>
void sort_by(Range&& range, const Key& key) {
    sort(range, [&](const auto& left, const auto& right) { return std::invoke(key, left) < std::invoke(key, right); });
}

}  // namespace sheen
