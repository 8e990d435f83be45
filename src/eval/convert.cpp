#include "eval/convert.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>

namespace sheen::eval {

namespace {

static_assert(std::numeric_limits<float>::is_iec559 && std::numeric_limits<double>::is_iec559);

/// A binary format of sixteen bits, which the host has no type for.
struct NarrowFormat {
    int fraction_bits;
    int least_exponent;  ///< Of a normal number.
    uint64_t infinity;
};

constexpr NarrowFormat half_format{10, -14, 0x7C00};
constexpr NarrowFormat bfloat_format{7, -126, 0x7F80};
constexpr uint64_t narrow_sign = 0x8000;

double widen(const NarrowFormat& format, uint64_t bits) {
    const uint64_t magnitude = bits & ~narrow_sign;
    const double sign = (bits & narrow_sign) != 0 ? -1.0 : 1.0;
    if (magnitude > format.infinity) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    if (magnitude == format.infinity) {
        return sign * std::numeric_limits<double>::infinity();
    }
    const int binade = std::max(static_cast<int>(magnitude >> format.fraction_bits) - 1, 0);
    const uint64_t significand = magnitude - (static_cast<uint64_t>(binade) << format.fraction_bits);
    return sign * std::ldexp(static_cast<double>(significand), binade + format.least_exponent - format.fraction_bits);
}

uint64_t narrow(const NarrowFormat& format, double value) {
    if (std::isnan(value)) {
        return format.infinity | (uint64_t{1} << (format.fraction_bits - 1));
    }
    const uint64_t sign = std::signbit(value) ? narrow_sign : 0;
    if (value == 0 || std::isinf(value)) {
        return sign | (value == 0 ? 0 : format.infinity);
    }
    const int exponent = std::max(std::ilogb(value), format.least_exponent);
    const double significand = std::nearbyint(std::ldexp(std::fabs(value), format.fraction_bits - exponent));
    // Adding lets the significand's leading bit, and a carry from rounding, raise the exponent field.
    const uint64_t binade = static_cast<uint64_t>(exponent - format.least_exponent) << format.fraction_bits;
    return sign | std::min(binade + static_cast<uint64_t>(significand), format.infinity);
}

Scalar integer_to_float(ScalarKind from, ScalarKind to, Scalar value) {
    const bool is_negative = is_signed_integer(from) && value.as_signed() < 0;
    uint64_t magnitude = is_negative ? 0 - value.bits : value.bits;
    if (to != ScalarKind::Float64 && magnitude >= uint64_t{1} << 53U) {
        // Bits that a double cannot hold become one sticky bit, or the value would be rounded twice.
        constexpr uint64_t dropped = 0x7FF;
        magnitude = (magnitude | ((magnitude & dropped) + dropped)) & ~dropped;
    }
    const auto number = static_cast<double>(magnitude);
    return round_float(to, is_negative ? -number : number);
}

Scalar float_to_integer(ScalarKind to, double value) {
    if (std::isnan(value)) {
        return {};
    }
    const uint64_t greatest = UINT64_MAX >> (64 - bit_width(to) + (is_signed_integer(to) ? 1 : 0));
    if (value >= static_cast<double>(greatest)) {
        return {greatest};
    }
    if (value >= 0) {
        return {static_cast<uint64_t>(value)};
    }
    const Scalar least{is_signed_integer(to) ? ~greatest : 0};
    return value <= static_cast<double>(least.as_signed()) ? least : Scalar::from_signed(static_cast<int64_t>(value));
}

}  // namespace

double to_double(ScalarKind kind, Scalar value) {
    assert(is_float(kind));
    if (kind == ScalarKind::Float32) {
        return std::bit_cast<float>(static_cast<uint32_t>(value.bits));
    }
    if (kind == ScalarKind::Float64) {
        return std::bit_cast<double>(value.bits);
    }
    return widen(kind == ScalarKind::Float16 ? half_format : bfloat_format, value.bits);
}

Scalar round_float(ScalarKind kind, double value) {
    assert(is_float(kind));
    if (kind == ScalarKind::Float32) {
        return std::isnan(value) ? Scalar{0x7FC00000} : Scalar::from_float(static_cast<float>(value));
    }
    if (kind == ScalarKind::Float64) {
        return std::isnan(value) ? Scalar{0x7FF8000000000000} : Scalar::from_double(value);
    }
    return {narrow(kind == ScalarKind::Float16 ? half_format : bfloat_format, value)};
}

Scalar convert(ScalarKind from, ScalarKind to, Scalar value) {
    if (from == to) {
        return value;
    }
    if (is_float(from)) {
        const double number = to_double(from, value);
        if (to == ScalarKind::Bool) {
            return Scalar::from_bool(number != 0);
        }
        return is_float(to) ? round_float(to, number) : float_to_integer(to, number);
    }
    if (to == ScalarKind::Bool) {
        return Scalar::from_bool(value.as_bool());
    }
    return is_float(to) ? integer_to_float(from, to, value) : wrap_integer(to, value.bits);
}

Scalar quantize_to_half(Scalar value) {
    uint64_t half = narrow(half_format, to_double(ScalarKind::Float32, value));
    if ((half & half_format.infinity) == 0) {
        half &= narrow_sign;
    }
    return round_float(ScalarKind::Float32, widen(half_format, half));
}

}  // namespace sheen::eval
