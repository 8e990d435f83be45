#pragma once

#include <span>
#include <string_view>

#include "base/arena.h"

// What the makers of the C API's structs share.

namespace sheen::api {

/// A zero byte must follow a name that is not empty.
inline const char* to_text(std::string_view name) {
    return name.empty() ? "" : name.data();
}

/// A pointer to what `convert` makes of each item. All of it lives in `arena`.
template <typename Item, typename Convert>
auto convert_each(Arena& arena, std::span<const Item> items, const Convert& convert) {
    const auto pointers = arena.make_array<const decltype(convert(items[0]))*>(items.size());
    for (size_t index = 0; index < items.size(); ++index) {
        pointers[index] = arena.make(convert(items[index]));
    }
    return pointers;
}

}  // namespace sheen::api
