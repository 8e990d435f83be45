#pragma once

#include <cstdint>

namespace sheen::spirv {

/// True for the enumerations whose enumerators are bits to be combined.
template <typename Enum>
inline constexpr bool is_mask = false;

template <typename Enum>
concept Mask = is_mask<Enum>;

template <Mask Bits>
constexpr Bits operator|(Bits left, Bits right) {
    return static_cast<Bits>(static_cast<uint32_t>(left) | static_cast<uint32_t>(right));
}

template <Mask Bits>
constexpr Bits operator&(Bits left, Bits right) {
    return static_cast<Bits>(static_cast<uint32_t>(left) & static_cast<uint32_t>(right));
}

template <Mask Bits>
constexpr Bits& operator|=(Bits& left, Bits right) {
    left = left | right;
    return left;
}

template <Mask Bits>
constexpr bool has_any(Bits mask, Bits wanted) {
    return static_cast<uint32_t>(mask & wanted) != 0;
}

}  // namespace sheen::spirv
