#include "base/join.h"

#include <algorithm>

namespace sheen {

std::string_view join(Arena& arena, std::initializer_list<std::string_view> parts) {
    size_t size = 0;
    for (const std::string_view part : parts) {
        size += part.size();
    }
    char* const text = static_cast<char*>(arena.allocate(size));
    char* end = text;
    for (const std::string_view part : parts) {
        end = std::copy(part.begin(), part.end(), end);
    }
    return {text, size};
}

}  // namespace sheen
