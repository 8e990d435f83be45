#include "base/numbers.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <optional>

#include "base/scan.h"

namespace sheen {
namespace {

/// A branch between digits and letters would be mispredicted all through a table of hexadecimal numbers.
constexpr auto digit_values = [] {
    constexpr uint8_t no_digit = 16;
    std::array<uint8_t, 256> values = {};
    values.fill(no_digit);
    for (uint8_t value = 0; value < no_digit; ++value) {
        values[static_cast<uint8_t>("0123456789abcdef"[value])] = value;
        values[static_cast<uint8_t>("0123456789ABCDEF"[value])] = value;
    }
    return values;
}();

unsigned digit_value(char character) {
    return digit_values[static_cast<uint8_t>(character)];
}

/// `text` is what follows the 'e'. The result saturates, far beyond the length of any mantissa.
int64_t read_exponent(std::string_view text) {
    constexpr uint64_t largest = uint64_t{1} << 48U;
    const bool is_negative = text.starts_with('-');
    const ParsedInteger digits = parse_integer(text.substr(is_digit(text[0]) ? 0 : 1), 10);
    const auto magnitude = static_cast<int64_t>(digits.overflows ? largest : std::min(digits.value, largest));
    return is_negative ? -magnitude : magnitude;
}

/// Where the digits and the power of ten are both exact, one division rounds correctly (Clinger, 1990).
template <typename Float>
std::optional<Float> parse_short_float(std::string_view text) {
    constexpr size_t longest = 11;
    static constexpr Float powers[longest] = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10};
    if (text.size() > longest) {
        return std::nullopt;
    }
    uint64_t digits = 0;
    size_t decimals = 0;
    for (size_t index = 0; index < text.size(); ++index) {
        if (is_digit(text[index])) {
            digits = 10 * digits + digit_value(text[index]);
        } else if (text[index] == '.') {
            decimals = text.size() - index - 1;
        } else {
            return std::nullopt;
        }
    }
    if (digits > uint64_t{1} << static_cast<unsigned>(std::numeric_limits<Float>::digits)) {
        return std::nullopt;
    }
    return static_cast<Float>(digits) / powers[decimals];
}

/// A number rewritten as `DIGITSeEXPONENT`, short enough for any `from_chars`, that rounds as the original does.
class ShortenedDecimal {
public:
    explicit ShortenedDecimal(std::string_view text) {
        const std::string_view mantissa = text.substr(0, text.find_first_of("eE"));
        int64_t exponent = mantissa.size() < text.size() ? read_exponent(text.substr(mantissa.size() + 1)) : 0;
        bool is_fraction = false;
        bool dropped_value = false;
        for (const char character : mantissa) {
            if (character == '.') {
                is_fraction = true;
                continue;
            }
            exponent -= is_fraction ? 1 : 0;
            if (length_ == most_digits) {
                ++exponent;
                dropped_value = dropped_value || character != '0';
            } else if (length_ != 0 || character != '0') {
                characters_[length_++] = character;
            }
        }
        if (dropped_value) {
            characters_[length_++] = '1';
            --exponent;
        }
        is_above_one_ = exponent + static_cast<int64_t>(length_) > 0;
        append_exponent(exponent);
    }

    std::string_view text() const {
        return {characters_, length_};
    }

    bool is_above_one() const {
        return is_above_one_;
    }

private:
    /// A value halfway between two doubles has fewer digits than this, so later ones can only break a tie.
    static constexpr size_t most_digits = 800;
    static constexpr int64_t largest_exponent = 9999;

    void append_exponent(int64_t exponent) {
        if (length_ == 0) {
            characters_[length_++] = '0';
        }
        characters_[length_++] = 'e';
        const int64_t clamped = std::clamp(exponent, -largest_exponent, largest_exponent);
        length_ = std::to_chars(characters_ + length_, characters_ + sizeof characters_, clamped).ptr - characters_;
    }

    char characters_[most_digits + 8] = {};
    size_t length_ = 0;
    bool is_above_one_ = false;
};

}  // namespace

ParsedInteger parse_integer(std::string_view text, unsigned base) {
    ParsedInteger parsed;
    for (const char character : text) {
        const unsigned digit = digit_value(character);
        if (digit >= base) {
            break;
        }
        if (parsed.value > UINT32_MAX && parsed.value > (UINT64_MAX - digit) / base) {
            parsed.overflows = true;
        }
        parsed.value = parsed.value * base + digit;
        ++parsed.length;
    }
    return parsed;
}

template <typename Float>
ParsedFloat<Float> parse_float(std::string_view text) {
    if (const std::optional<Float> value = parse_short_float<Float>(text)) {
        return {*value};
    }
    const ShortenedDecimal decimal(text);
    const std::string_view shortened = decimal.text();
    Float value = 0;
    if (std::from_chars(shortened.data(), shortened.data() + shortened.size(), value).ec == std::errc()) {
        return {value};
    }
    if (decimal.is_above_one()) {
        return {std::numeric_limits<Float>::infinity(), FloatRange::TooLarge};
    }
    return {0, FloatRange::TooSmall};
}

template ParsedFloat<float> parse_float(std::string_view text);
template ParsedFloat<double> parse_float(std::string_view text);

}  // namespace sheen
