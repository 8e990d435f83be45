#pragma once

#include <bit>
#include <cstdint>

namespace sheen {

enum class ScalarKind : uint8_t {
    Bool,
    Int8,
    Uint8,
    Int16,
    Uint16,
    Int32,
    Uint32,
    Int64,
    Uint64,
    BFloat16,
    Float16,
    Float32,
    Float64,
};

constexpr unsigned scalar_kind_count = 13;

constexpr bool is_float(ScalarKind kind) {
    return kind >= ScalarKind::BFloat16;
}

constexpr bool is_integer(ScalarKind kind) {
    return kind != ScalarKind::Bool && !is_float(kind);
}

constexpr bool is_signed_integer(ScalarKind kind) {
    return kind == ScalarKind::Int8 || kind == ScalarKind::Int16 || kind == ScalarKind::Int32 ||
           kind == ScalarKind::Int64;
}

constexpr bool is_unsigned_integer(ScalarKind kind) {
    return is_integer(kind) && !is_signed_integer(kind);
}

/// A bool counts as 32 bits, which is what it takes in a block.
constexpr unsigned bit_width(ScalarKind kind) {
    constexpr uint8_t widths[scalar_kind_count] = {32, 8, 8, 16, 16, 32, 32, 64, 64, 16, 16, 32, 64};
    return widths[static_cast<unsigned>(kind)];
}

/// One constant number or truth value. Its `ScalarKind` is kept beside it.
///
/// `bits` is the value's own encoding (binary32 for a `Float32`, binary16 for a `Float16`), so a NaN keeps its
/// payload. A signed integer is sign-extended to 64 bits, and everything else is zero-extended.
struct Scalar {
    uint64_t bits = 0;

    static constexpr Scalar from_bool(bool value) {
        return {value ? 1U : 0U};
    }

    static constexpr Scalar from_signed(int64_t value) {
        return {static_cast<uint64_t>(value)};
    }

    static constexpr Scalar from_float(float value) {
        return {std::bit_cast<uint32_t>(value)};
    }

    static constexpr Scalar from_double(double value) {
        return {std::bit_cast<uint64_t>(value)};
    }

    constexpr bool as_bool() const {
        return bits != 0;
    }

    constexpr int64_t as_signed() const {
        return static_cast<int64_t>(bits);
    }

    constexpr bool operator==(const Scalar&) const = default;
};

}  // namespace sheen
