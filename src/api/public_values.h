#pragma once

#include <optional>
#include <string_view>

#include "base/arena.h"
#include "base/optional_number.h"

// Internal values in the forms that the public structs have.

namespace sheen::api {

inline std::optional<uint32_t> to_optional(OptionalNumber number) {
    return number ? std::optional(*number) : std::nullopt;
}

/// A copy that a zero byte follows.
inline std::string_view copy_with_zero(Arena& storage, std::string_view text) {
    char* const bytes = storage.make_array<char>(text.size() + 1).data();
    return {bytes, text.copy(bytes, text.size())};
}

}  // namespace sheen::api
