#pragma once

#include <cstdint>

namespace sheen {

/// A number below 2^32 - 1 that may be absent, in four bytes.
class OptionalNumber {
public:
    constexpr OptionalNumber() = default;
    // NOLINTNEXTLINE(google-explicit-constructor): it is assigned from numbers, as std::optional is.
    constexpr OptionalNumber(uint32_t value) : value_(value) {}

    constexpr explicit operator bool() const {
        return value_ != absent;
    }

    constexpr uint32_t operator*() const {
        return value_;
    }

    constexpr uint32_t value_or(uint32_t fallback) const {
        return value_ == absent ? fallback : value_;
    }

    constexpr bool operator==(const OptionalNumber&) const = default;

private:
    static constexpr uint32_t absent = UINT32_MAX;
    uint32_t value_ = absent;
};

}  // namespace sheen
