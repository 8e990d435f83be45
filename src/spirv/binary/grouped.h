#pragma once

#include <cstdint>
#include <span>

#include "base/arena.h"

namespace sheen::spirv {

/// Lists of items under dense keys, in two flat arrays. It is built in two passes over the same items: `count` each,
/// then `allocate`, then `add` each.
template <typename Item>
class Grouped {
public:
    Grouped() = default;

    Grouped(Arena& arena, size_t key_count) : starts_(arena.make_array<uint32_t>(key_count + 2)) {}

    void count(size_t key) {
        ++starts_[key + 2];
    }

    void allocate(Arena& arena) {
        for (size_t index = 1; index < starts_.size(); ++index) {
            starts_[index] += starts_[index - 1];
        }
        items_ = arena.make_array<Item>(starts_.back());
    }

    void add(size_t key, const Item& item) {
        items_[starts_[key + 1]] = item;
        ++starts_[key + 1];
    }

    bool is_built() const {
        return !starts_.empty();
    }

    /// In the order in which they were added. A key past the count has none.
    std::span<Item> operator[](size_t key) const {
        if (key + 2 >= starts_.size()) {
            return {};
        }
        return items_.subspan(starts_[key], starts_[key + 1] - starts_[key]);
    }

private:
    std::span<uint32_t> starts_;
    std::span<Item> items_;
};

}  // namespace sheen::spirv
