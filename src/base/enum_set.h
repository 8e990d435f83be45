#pragma once

#include <cstdint>
#include <initializer_list>

namespace sheen {

/// A set of the enumerators of `Enum`, which count from zero and fit the bits of `Bits`.
template <typename Enum, typename Bits = uint32_t>
class EnumSet {
public:
    constexpr EnumSet() = default;

    /// Without the hints, GCC runs this loop in the program even where every member is a constant.
    [[gnu::always_inline]] constexpr EnumSet(std::initializer_list<Enum> members) {
#pragma GCC unroll 16
        for (const Enum member : members) {
            add(member);
        }
    }

    static constexpr EnumSet all() {
        return from_bits(static_cast<Bits>(~Bits{0}));
    }

    [[gnu::always_inline]] constexpr void add(Enum member) {
        bits_ |= bit(member);
    }

    constexpr void remove(Enum member) {
        bits_ &= static_cast<Bits>(~bit(member));
    }

    constexpr bool has(Enum member) const {
        return (bits_ & bit(member)) != 0;
    }

    constexpr bool has_any(EnumSet other) const {
        return (bits_ & other.bits_) != 0;
    }

    constexpr bool empty() const {
        return bits_ == 0;
    }

    /// The lowest member. The set must not be empty.
    constexpr Enum first() const {
        unsigned index = 0;
        while (((bits_ >> index) & 1U) == 0) {
            ++index;
        }
        return static_cast<Enum>(index);
    }

    constexpr EnumSet operator|(EnumSet other) const {
        return from_bits(bits_ | other.bits_);
    }

    constexpr EnumSet operator&(EnumSet other) const {
        return from_bits(bits_ & other.bits_);
    }

    constexpr EnumSet operator-(EnumSet other) const {
        return from_bits(bits_ & static_cast<Bits>(~other.bits_));
    }

    constexpr EnumSet& operator|=(EnumSet other) {
        bits_ |= other.bits_;
        return *this;
    }

    constexpr bool operator==(const EnumSet&) const = default;

private:
    [[gnu::always_inline]] static constexpr Bits bit(Enum member) {
        return static_cast<Bits>(Bits{1} << static_cast<unsigned>(member));
    }

    static constexpr EnumSet from_bits(Bits bits) {
        EnumSet set;
        set.bits_ = bits;
        return set;
    }

    Bits bits_ = 0;
};

}  // namespace sheen
