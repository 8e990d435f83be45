#include "eval/functions.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "eval/arithmetic.h"
#include "eval/convert.h"
#include "eval/real.h"

namespace sheen::eval {

namespace {

double apply_to_double(FloatFunction function, double x) {
    using std::numbers::pi;
    switch (function) {
        case FloatFunction::Radians:
            return x * (pi / 180);
        case FloatFunction::Degrees:
            return x * (180 / pi);
        case FloatFunction::Sin:
            return std::sin(x);
        case FloatFunction::Cos:
            return std::cos(x);
        case FloatFunction::Tan:
            return std::tan(x);
        case FloatFunction::Asin:
            return std::asin(x);
        case FloatFunction::Acos:
            return std::acos(x);
        case FloatFunction::Atan:
            return std::atan(x);
        case FloatFunction::Sinh:
            return std::sinh(x);
        case FloatFunction::Cosh:
            return std::cosh(x);
        case FloatFunction::Tanh:
            return std::tanh(x);
        case FloatFunction::Asinh:
            return std::asinh(x);
        case FloatFunction::Acosh:
            return std::acosh(x);
        case FloatFunction::Atanh:
            return std::atanh(x);
        case FloatFunction::Exp:
            return std::exp(x);
        case FloatFunction::Log:
            return std::log(x);
        case FloatFunction::Exp2:
            return std::exp2(x);
        case FloatFunction::Log2:
            return std::log2(x);
        case FloatFunction::Sqrt:
            return std::sqrt(x);
        case FloatFunction::InverseSqrt:
            return 1 / std::sqrt(x);
        case FloatFunction::Floor:
            return std::floor(x);
        case FloatFunction::Trunc:
            return std::trunc(x);
        case FloatFunction::RoundEven:
            return std::nearbyint(x);
        case FloatFunction::Ceil:
            return std::ceil(x);
        case FloatFunction::Fract:
            return x - std::floor(x);
    }
    return x;
}

struct Field {
    unsigned offset = 0;
    unsigned count = 0;

    uint64_t mask() const {
        return count == 0 ? 0 : (UINT64_MAX >> (64 - count)) << offset;
    }
};

Field clip_field(ScalarKind kind, Scalar offset, Scalar count) {
    if (offset.bits >= bit_width(kind)) {
        return {};
    }
    const uint64_t room = bit_width(kind) - offset.bits;
    return {static_cast<unsigned>(offset.bits), static_cast<unsigned>(std::min(count.bits, room))};
}

}  // namespace

Scalar apply(FloatFunction function, ScalarKind kind, Scalar x) {
    return round_float(kind, apply_to_double(function, to_double(kind, x)));
}

Scalar atan2(ScalarKind kind, Scalar y, Scalar x) {
    return round_float(kind, std::atan2(to_double(kind, y), to_double(kind, x)));
}

Scalar pow(ScalarKind kind, Scalar x, Scalar y) {
    return round_float(kind, std::pow(to_double(kind, x), to_double(kind, y)));
}

Scalar mod(ScalarKind kind, Scalar x, Scalar y) {
    const Real dividend{kind, x};
    const Real divisor{kind, y};
    const Real quotient = dividend.like(std::floor((dividend / divisor).number()));
    return (dividend - divisor * quotient).value;
}

Scalar step(ScalarKind kind, Scalar edge, Scalar x) {
    return compare(Comparison::Less, kind, x, edge) ? Scalar{} : one(kind);
}

Scalar smooth_step(ScalarKind kind, Scalar low, Scalar high, Scalar x) {
    const Real start{kind, low};
    const Real ratio = (Real{kind, x} - start) / (Real{kind, high} - start);
    const Real t{kind, clamp(kind, ratio.value, {}, one(kind))};
    return (t * t * (t.like(3) - t.like(2) * t)).value;
}

Scalar mix(ScalarKind kind, Scalar x, Scalar y, Scalar weight) {
    const Real share{kind, weight};
    return (Real{kind, x} * (share.like(1) - share) + Real{kind, y} * share).value;
}

Scalar fma(ScalarKind kind, Scalar a, Scalar b, Scalar c) {
    const double left = to_double(kind, a);
    const double right = to_double(kind, b);
    const double addend = to_double(kind, c);
    if (kind == ScalarKind::Float32) {
        return round_float(kind,
                           std::fma(static_cast<float>(left), static_cast<float>(right), static_cast<float>(addend)));
    }
    return round_float(kind, std::fma(left, right, addend));
}

Scalar ldexp(ScalarKind kind, Scalar x, Scalar signed_exponent) {
    const int64_t exponent = std::clamp<int64_t>(signed_exponent.as_signed(), INT16_MIN, INT16_MAX);
    return round_float(kind, std::ldexp(to_double(kind, x), static_cast<int>(exponent)));
}

Scalar is_nan(ScalarKind kind, Scalar x) {
    return Scalar::from_bool(std::isnan(to_double(kind, x)));
}

Scalar is_infinite(ScalarKind kind, Scalar x) {
    return Scalar::from_bool(std::isinf(to_double(kind, x)));
}

Scalar abs(ScalarKind kind, Scalar x) {
    if (is_float(kind)) {
        return {x.bits & ~(uint64_t{1} << (bit_width(kind) - 1))};
    }
    return compare(Comparison::Less, kind, x, {}) ? negate(kind, x) : x;
}

Scalar sign(ScalarKind kind, Scalar x) {
    if (compare(Comparison::Less, kind, x, {})) {
        return negate(kind, one(kind));
    }
    return compare(Comparison::Greater, kind, x, {}) ? one(kind) : Scalar{};
}

Scalar min(ScalarKind kind, Scalar x, Scalar y) {
    return compare(Comparison::Less, kind, y, x) ? y : x;
}

Scalar max(ScalarKind kind, Scalar x, Scalar y) {
    return compare(Comparison::Less, kind, x, y) ? y : x;
}

Scalar clamp(ScalarKind kind, Scalar x, Scalar low, Scalar high) {
    return min(kind, max(kind, x, low), high);
}

Scalar bitfield_extract(ScalarKind kind, Scalar value, Scalar offset, Scalar count) {
    const Field field = clip_field(kind, offset, count);
    if (field.count == 0) {
        return {};
    }
    const Scalar at_top{value.bits << (64 - field.offset - field.count)};
    const unsigned spare = 64 - field.count;
    return is_signed_integer(kind) ? Scalar::from_signed(at_top.as_signed() >> spare) : Scalar{at_top.bits >> spare};
}

Scalar bitfield_insert(ScalarKind kind, Scalar base, Scalar inserted, Scalar offset, Scalar count) {
    const Field field = clip_field(kind, offset, count);
    return wrap_integer(kind, (base.bits & ~field.mask()) | ((inserted.bits << field.offset) & field.mask()));
}

Scalar bitfield_reverse(ScalarKind kind, Scalar value) {
    uint64_t reversed = 0;
    for (unsigned bit = 0; bit < bit_width(kind); ++bit) {
        reversed = (reversed << 1U) | ((value.bits >> bit) & 1U);
    }
    return wrap_integer(kind, reversed);
}

Scalar bit_count(ScalarKind kind, Scalar value) {
    return Scalar::from_signed(std::popcount(encoding(kind, value)));
}

Scalar find_lsb(ScalarKind kind, Scalar value) {
    return Scalar::from_signed(is_zero(kind, value) ? -1 : std::countr_zero(value.bits));
}

Scalar find_msb(ScalarKind kind, Scalar value) {
    const bool is_negative = compare(Comparison::Less, kind, value, {});
    return Scalar::from_signed(63 - std::countl_zero(is_negative ? ~value.bits : value.bits));
}

}  // namespace sheen::eval
