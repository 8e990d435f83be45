#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace sheen {

struct ParsedInteger {
    uint64_t value = 0;
    size_t length = 0;  ///< How many digits were read.
    bool overflows = false;
};

/// Reads the digits of `base` (up to 16) that `text` starts with.
ParsedInteger parse_integer(std::string_view text, unsigned base);

enum class FloatRange : uint8_t {
    Fits,
    TooLarge,  ///< The value is infinity.
    TooSmall,  ///< The value is zero, though the text was not.
};

template <typename Float>
struct ParsedFloat {
    Float value = 0;
    FloatRange range = FloatRange::Fits;
};

/// The `float` or `double` nearest to `text`, whatever its length and the locale.
/// `text` must be decimal digits with at most one '.', and then perhaps an exponent that has digits.
template <typename Float>
ParsedFloat<Float> parse_float(std::string_view text);

}  // namespace sheen
