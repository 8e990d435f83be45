#include "spirv/assemble/literals.h"

#include <algorithm>
#include <bit>

#include "base/numbers.h"
#include "base/scan.h"

namespace sheen::spirv::assembly {
namespace {

constexpr Literal malformed{LiteralStatus::Malformed};
constexpr Literal out_of_range{LiteralStatus::OutOfRange};

constexpr uint64_t low_bits(unsigned count) {
    return count >= 64 ? UINT64_MAX : (uint64_t{1} << count) - 1;
}

/// Drops the first character if it is one of these two.
bool take_either(std::string_view& text, char one, char other) {
    const bool is_there = text.starts_with(one) || text.starts_with(other);
    text.remove_prefix(is_there ? 1 : 0);
    return is_there;
}

/// Drops a sign, and returns whether it was a minus.
bool take_sign(std::string_view& text) {
    const bool is_negative = text.starts_with('-');
    take_either(text, '-', '+');
    return is_negative;
}

bool has_hex_prefix(std::string_view text) {
    return text.starts_with("0x") || text.starts_with("0X");
}

size_t take_digits(std::string_view& text) {
    const auto count = static_cast<size_t>(std::find_if_not(text.begin(), text.end(), is_digit) - text.begin());
    text.remove_prefix(count);
    return count;
}

Literal parse_magnitude(std::string_view text) {
    unsigned base = text.starts_with('0') ? 8 : 10;
    if (has_hex_prefix(text)) {
        base = 16;
        text.remove_prefix(2);
    }
    const ParsedInteger parsed = parse_integer(text, base);
    if (text.empty() || parsed.length != text.size()) {
        return malformed;
    }
    return parsed.overflows ? out_of_range : Literal{LiteralStatus::Fits, parsed.value};
}

Literal parse_integer_literal(std::string_view text, NumberType type) {
    // Bare hexadecimal spells the bits, so it may set a signed number's sign.
    const bool spells_bits = has_hex_prefix(text);
    const bool is_negative = take_sign(text);
    const Literal magnitude = parse_magnitude(text);
    if (magnitude.status != LiteralStatus::Fits) {
        return magnitude;
    }
    const uint64_t all_bits = low_bits(type.width);
    const uint64_t most_positive = all_bits >> 1U;
    const uint64_t value = magnitude.bits;
    if (type.kind == NumberKind::Unsigned) {
        return is_negative || value > all_bits ? out_of_range : magnitude;
    }
    if (is_negative) {
        return value > most_positive + 1 ? out_of_range : Literal{LiteralStatus::Fits, 0 - value};
    }
    if (value <= most_positive) {
        return magnitude;
    }
    return spells_bits && value <= all_bits ? Literal{LiteralStatus::Fits, value | ~all_bits} : out_of_range;
}

struct FloatFormat {
    unsigned exponent_bits;
    unsigned fraction_bits;
};

FloatFormat format_of(NumberType type) {
    switch (type.kind) {
        case NumberKind::BFloat16:
            return {8, 7};
        case NumberKind::Float8E4M3:
            return {4, 3};
        case NumberKind::Float8E5M2:
            return {5, 2};
        default:
            break;
    }
    if (type.width == 16) {
        return {5, 10};
    }
    return type.width == 32 ? FloatFormat{8, 23} : FloatFormat{11, 52};
}

/// Encodes `significand` times two to the `exponent`, rounding toward zero. The highest exponent is taken like any
/// other, which is how infinities and NaNs are spelt.
Literal encode_float(FloatFormat format, uint64_t significand, int64_t exponent) {
    if (significand == 0) {
        return {LiteralStatus::Fits, 0};
    }
    const int leading_zeros = std::countl_zero(significand);
    const auto highest = static_cast<int64_t>(low_bits(format.exponent_bits));
    const int64_t biased = exponent + 63 - leading_zeros + highest / 2;
    if (biased > highest) {
        return {LiteralStatus::ExponentClamped, low_bits(format.exponent_bits) << format.fraction_bits};
    }
    const uint64_t normalised = (significand << leading_zeros) >> (63 - format.fraction_bits);
    if (biased <= 0) {
        return {LiteralStatus::Fits, normalised >> std::min<int64_t>(1 - biased, 63)};
    }
    const uint64_t fraction = normalised & low_bits(format.fraction_bits);
    return {LiteralStatus::Fits, (static_cast<uint64_t>(biased) << format.fraction_bits) | fraction};
}

/// `text` is what follows "0x".
Literal parse_hex_float(std::string_view text, FloatFormat format) {
    uint64_t significand = 0;
    int64_t exponent = 0;
    bool is_in_fraction = false;
    for (; !take_either(text, 'p', 'P'); text.remove_prefix(1)) {
        if (text.starts_with('.') && !is_in_fraction) {
            is_in_fraction = true;
            continue;
        }
        const ParsedInteger digit = parse_integer(text.substr(0, 1), 16);
        if (digit.length == 0) {
            return malformed;
        }
        if (std::countl_zero(significand) >= 4) {
            significand = significand * 16 + digit.value;
        } else {
            exponent += 4;
        }
        exponent -= is_in_fraction ? 4 : 0;
    }
    const bool is_negative = take_sign(text);
    const ParsedInteger power = parse_integer(text, 10);
    if (text.empty() || power.length != text.size()) {
        return malformed;
    }
    constexpr uint64_t beyond_any_text = uint64_t{1} << 40U;
    const auto size = static_cast<int64_t>(power.overflows ? beyond_any_text : std::min(power.value, beyond_any_text));
    return encode_float(format, significand, is_negative ? exponent - size : exponent + size);
}

bool is_decimal_float(std::string_view text) {
    size_t digits = take_digits(text);
    if (text.starts_with('.')) {
        text.remove_prefix(1);
        digits += take_digits(text);
    }
    if (take_either(text, 'e', 'E')) {
        take_sign(text);
        if (take_digits(text) == 0) {
            return false;
        }
    }
    return digits != 0 && text.empty();
}

/// Like spirv-as, this makes a narrow float by cutting the nearest 32-bit one short.
Literal narrow_float(float value, NumberType type) {
    const FloatFormat format = format_of(type);
    const uint64_t bits = std::bit_cast<uint64_t>(static_cast<double>(value));
    const uint64_t significand = value == 0 ? 0 : (bits & low_bits(52)) | (uint64_t{1} << 52U);
    const Literal narrow = encode_float(format, significand, static_cast<int64_t>(bits >> 52U) - 1023 - 52);
    // E4M3 has no infinity, and uses its highest exponent for numbers.
    constexpr float largest_e4m3 = 448;
    const bool is_too_large = type.kind == NumberKind::Float8E4M3
                                  ? value > largest_e4m3
                                  : narrow.bits >> format.fraction_bits == low_bits(format.exponent_bits);
    return is_too_large ? out_of_range : narrow;
}

Literal parse_decimal_float(std::string_view text, NumberType type) {
    if (!is_decimal_float(text)) {
        return malformed;
    }
    if (type.width == 64) {
        const ParsedFloat<double> parsed = parse_float<double>(text);
        const Literal literal{LiteralStatus::Fits, std::bit_cast<uint64_t>(parsed.value)};
        return parsed.range == FloatRange::TooLarge ? out_of_range : literal;
    }
    const ParsedFloat<float> parsed = parse_float<float>(text);
    if (parsed.range == FloatRange::TooLarge) {
        return out_of_range;
    }
    return narrow_float(parsed.value, type);
}

}  // namespace

Literal parse_literal(std::string_view text, NumberType type) {
    if (type.is_integer()) {
        return parse_integer_literal(text, type);
    }
    const uint64_t sign = take_sign(text) ? 1 : 0;
    Literal literal =
        has_hex_prefix(text) ? parse_hex_float(text.substr(2), format_of(type)) : parse_decimal_float(text, type);
    literal.bits |= sign << (type.width - 1U);
    return literal;
}

std::optional<uint32_t> parse_word(std::string_view text) {
    const bool is_negative = take_sign(text);
    const Literal magnitude = parse_magnitude(text);
    if (magnitude.status != LiteralStatus::Fits || magnitude.bits > (is_negative ? 0 : UINT32_MAX)) {
        return std::nullopt;
    }
    return static_cast<uint32_t>(magnitude.bits);
}

}  // namespace sheen::spirv::assembly
