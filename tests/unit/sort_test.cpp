#include "base/sort.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace sheen {
namespace {

TEST(Sort, KeepsTheOrderOfEqualItemsAtAnySize) {
    using Item = std::pair<unsigned, unsigned>;
    std::mt19937 random(1);
    for (unsigned count = 0; count < 40; ++count) {
        std::vector<Item> items;
        items.reserve(count);
        for (unsigned place = 0; place < count; ++place) {
            items.emplace_back(static_cast<unsigned>(random() % 5), place);
        }
        std::vector<Item> expected = items;
        std::sort(expected.begin(), expected.end());
        sort_by(items, &Item::first);
        EXPECT_EQ(items, expected);
    }
}

}  // namespace
}  // namespace sheen
