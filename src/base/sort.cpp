#include "base/sort.h"

#include <algorithm>
#include <numeric>

namespace sheen {

std::vector<size_t> sorted_order(size_t count, PlaceComparison is_less, const void* context) {
    size_t in_order = 1;
    while (in_order < count && !is_less(context, in_order, in_order - 1)) {
        ++in_order;
    }
    std::vector<size_t> order(in_order < count ? count : 0);
    std::iota(order.begin(), order.end(), size_t{0});
    // Insertion needs no second buffer.
    constexpr size_t most_inserted = 16;
    if (order.size() <= most_inserted) {
        for (size_t item = in_order; item < order.size(); ++item) {
            size_t place = item;
            for (; place > 0 && is_less(context, item, order[place - 1]); --place) {
                order[place] = order[place - 1];
            }
            order[place] = item;
        }
        return order;
    }
    std::stable_sort(order.begin(), order.end(),
                     [&](size_t left, size_t right) { return is_less(context, left, right); });
    return order;
}

}  // namespace sheen
