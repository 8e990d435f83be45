#include "spirv/reflect/constant_text.h"

#include <bit>
#include <cmath>
#include <limits>

#include "base/fixed_text.h"
#include "base/numbers.h"
#include "eval/arithmetic.h"
#include "eval/convert.h"
#include "spirv/assemble/literals.h"

namespace sheen::spirv {
namespace {

constexpr FixedText<72> descriptions[scalar_kind_count] = {
    "a bool takes true, false, 1 or 0",
    "an int8 takes -128 to 127",
    "a uint8 takes 0 to 255",
    "an int16 takes -32768 to 32767",
    "a uint16 takes 0 to 65535",
    "an int32 takes -2147483648 to 2147483647",
    "a uint32 takes 0 to 4294967295",
    "an int64 takes -9223372036854775808 to 9223372036854775807",
    "a uint64 takes 0 to 18446744073709551615",
    "a bfloat16 takes numbers up to about 3.4e38",
    "a float16 takes numbers up to 65504",
    "a float32 takes numbers up to about 3.4e38",
    "a float64 takes numbers up to about 1.8e308",
};

/// Drops a sign, and returns whether it was a minus.
bool take_sign(std::string_view& text) {
    const bool is_negative = text.starts_with('-');
    text.remove_prefix(is_negative || text.starts_with('+') ? 1 : 0);
    return is_negative;
}

bool is_hexadecimal(std::string_view text) {
    return text.starts_with("0x") || text.starts_with("0X");
}

std::optional<Scalar> parse_bool(std::string_view text) {
    if (text == "true" || text == "1") {
        return Scalar::from_bool(true);
    }
    return text == "false" || text == "0" ? std::optional(Scalar::from_bool(false)) : std::nullopt;
}

std::optional<Scalar> parse_whole_number(ScalarKind kind, std::string_view text) {
    const bool is_negative = take_sign(text);
    const unsigned base = is_hexadecimal(text) ? 16 : 10;
    text.remove_prefix(base == 16 ? 2 : 0);
    const ParsedInteger parsed = parse_integer(text, base);
    const uint64_t greatest = UINT64_MAX >> (64 - bit_width(kind) + (is_signed_integer(kind) ? 1 : 0));
    const uint64_t most_negative = is_signed_integer(kind) ? greatest + 1 : 0;
    if (text.empty() || parsed.length != text.size() || parsed.overflows ||
        parsed.value > (is_negative ? most_negative : greatest)) {
        return std::nullopt;
    }
    return Scalar{is_negative ? 0 - parsed.value : parsed.value};
}

std::optional<Scalar> parse_magnitude(ScalarKind kind, std::string_view text) {
    if (text == "inf" || text == "nan") {
        using Limits = std::numeric_limits<double>;
        return eval::round_float(kind, text == "inf" ? Limits::infinity() : Limits::quiet_NaN());
    }
    if (text.starts_with('-') || text.starts_with('+')) {
        return std::nullopt;
    }
    const assembly::Literal wide = assembly::parse_literal(text, {assembly::NumberKind::Float, 64});
    if (wide.status != assembly::LiteralStatus::Fits) {
        return std::nullopt;
    }
    // Going through a double would round twice.
    const Scalar value = kind == ScalarKind::Float32 && !is_hexadecimal(text)
                             ? Scalar::from_float(parse_float<float>(text).value)
                             : eval::round_float(kind, std::bit_cast<double>(wide.bits));
    return std::isfinite(eval::to_double(kind, value)) ? std::optional(value) : std::nullopt;
}

}  // namespace

std::optional<Scalar> parse_constant(ScalarKind kind, std::string_view text) {
    if (!is_float(kind)) {
        return kind == ScalarKind::Bool ? parse_bool(text) : parse_whole_number(kind, text);
    }
    const bool is_negative = take_sign(text);
    const std::optional<Scalar> magnitude = parse_magnitude(kind, text);
    return magnitude && is_negative ? eval::negate(kind, *magnitude) : magnitude;
}

std::string_view describe_values(ScalarKind kind) {
    return descriptions[static_cast<unsigned>(kind)].view();
}

}  // namespace sheen::spirv
