#include "spirv/disassemble/literals.h"

#include <bit>
#include <limits>
#include <optional>

namespace sheen::spirv {
namespace {

struct FloatFormat {
    unsigned exponent_bits;
    unsigned fraction_bits;
};

constexpr FloatFormat binary16{5, 10};
constexpr FloatFormat binary32{8, 23};
constexpr FloatFormat binary64{11, 52};

constexpr uint64_t low_bits(uint64_t value, unsigned count) {
    return value & ((uint64_t{1} << count) - 1);
}

/// The largest exponent is written like any other, which keeps infinities and NaN payloads. Subnormals are normalised.
void append_hex_float(TextBuffer& text, uint64_t bits, FloatFormat format) {
    uint64_t fraction = low_bits(bits, format.fraction_bits);
    const auto biased = static_cast<int>(low_bits(bits >> format.fraction_bits, format.exponent_bits));
    if (low_bits(bits >> (format.fraction_bits + format.exponent_bits), 1) != 0) {
        text.append('-');
    }
    if (biased == 0 && fraction == 0) {
        text.append("0x0p+0");
        return;
    }
    int exponent = biased - static_cast<int>(low_bits(UINT64_MAX, format.exponent_bits - 1));
    if (biased == 0) {
        const unsigned leading_zeros = format.fraction_bits - static_cast<unsigned>(std::bit_width(fraction));
        exponent -= static_cast<int>(leading_zeros);
        fraction = low_bits(fraction << (leading_zeros + 1), format.fraction_bits);
    }
    text.append(fraction == 0 ? "0x1" : "0x1.");
    for (uint64_t rest = fraction << (64 - format.fraction_bits); rest != 0; rest <<= 4U) {
        text.append_hex(rest >> 60U, 1);
    }
    text.append(exponent < 0 ? "p" : "p+");
    text.append_number(exponent);
}

/// In decimal where the value is normal or zero.
template <typename Float, typename Bits>
void append_wide_float(TextBuffer& text, Bits bits, FloatFormat format) {
    const uint64_t exponent = low_bits(bits >> format.fraction_bits, format.exponent_bits);
    const bool is_subnormal = exponent == 0 && low_bits(bits, format.fraction_bits) != 0;
    if (is_subnormal || exponent == low_bits(UINT64_MAX, format.exponent_bits)) {
        append_hex_float(text, bits, format);
        return;
    }
    text.append_number(std::bit_cast<Float>(bits), std::chars_format::general,
                       std::numeric_limits<Float>::max_digits10);
}

std::optional<FloatFormat> narrow_format(const Instruction& type) {
    const uint32_t width = type.word(2);
    if (type.word_count <= 3) {
        return width == 16 ? std::optional(binary16) : std::nullopt;
    }
    switch (type.word_as<FPEncoding>(3)) {
        case FPEncoding::BFloat16KHR:
            return FloatFormat{8, 7};
        case FPEncoding::Float8E4M3EXT:
            return FloatFormat{4, 3};
        case FPEncoding::Float8E5M2EXT:
            return FloatFormat{5, 2};
    }
    return std::nullopt;
}

bool append_float(TextBuffer& text, const Instruction& type, uint64_t bits) {
    if (type.word(2) == 64) {
        append_wide_float<double>(text, bits, binary64);
    } else if (const std::optional<FloatFormat> format = narrow_format(type)) {
        append_hex_float(text, bits, *format);
    } else if (type.word(2) == 32) {
        append_float32(text, static_cast<uint32_t>(bits));
    } else {
        return false;
    }
    return true;
}

}  // namespace

bool append_literal(TextBuffer& text, const Instruction& type, std::span<const uint32_t> words) {
    if (words.size() > 2) {
        return false;
    }
    const uint64_t bits = words.size() == 2 ? (uint64_t{words[1]} << 32U) | words[0] : words[0];
    if (type.op == Op::TypeFloat) {
        return append_float(text, type, bits);
    }
    if (type.word(3) == 0) {
        text.append_number(bits);
    } else {
        text.append_number(words.size() == 2 ? static_cast<int64_t>(bits) : static_cast<int32_t>(bits));
    }
    return true;
}

void append_float32(TextBuffer& text, uint32_t bits) {
    append_wide_float<float>(text, bits, binary32);
}

void append_escaped(TextBuffer& text, std::string_view string) {
    for (const char character : string) {
        if (character == '"' || character == '\\') {
            text.append('\\');
        }
        text.append(character);
    }
}

}  // namespace sheen::spirv
