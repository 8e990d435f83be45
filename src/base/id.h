#pragma once

#include <cstdint>

namespace sheen {

/// A 32-bit index that can only be mixed with indices of the same `Tag`. A default one names nothing.
template <typename Tag>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(uint32_t index) : index_(index) {}

    constexpr uint32_t index() const {
        return index_;
    }

    constexpr explicit operator bool() const {
        return index_ != none;
    }

    constexpr bool operator==(const Id&) const = default;

private:
    static constexpr uint32_t none = UINT32_MAX;
    uint32_t index_ = none;
};

}  // namespace sheen
