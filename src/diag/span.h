#pragma once

#include <cstdint>

namespace sheen {

/// A position in the one address space that `Sources` gives all files and macro expansions. Zero is nowhere.
using Location = uint32_t;

/// The text from `begin` up to, and not including, `end`.
struct Span {
    Location begin = 0;
    Location end = 0;

    constexpr explicit operator bool() const {
        return begin != 0;
    }
};

/// The text from the start of `first` to the end of `last`.
constexpr Span join(Span first, Span last) {
    return {first.begin, last.end};
}

}  // namespace sheen
