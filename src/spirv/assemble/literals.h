#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace sheen::spirv::assembly {

enum class NumberKind : uint8_t {
    None,  ///< Not a scalar number.
    Unsupported,
    Unsigned,
    Signed,
    Float,
    BFloat16,
    Float8E4M3,
    Float8E5M2,
};

/// What a literal needs to know of its type.
struct NumberType {
    NumberKind kind = NumberKind::None;
    uint8_t width = 0;

    constexpr bool is_integer() const {
        return kind == NumberKind::Unsigned || kind == NumberKind::Signed;
    }
};

constexpr NumberType unsigned_word{NumberKind::Unsigned, 32};
constexpr NumberType signed_word{NumberKind::Signed, 32};
constexpr NumberType float_word{NumberKind::Float, 32};

enum class LiteralStatus : uint8_t {
    Fits,
    Malformed,
    OutOfRange,
    ExponentClamped,  ///< A hexadecimal float beyond even the exponent of infinity. It has bits all the same.
};

struct Literal {
    LiteralStatus status = LiteralStatus::Malformed;
    uint64_t bits = 0;  ///< Sign-extended for a signed integer.
};

/// `type` must be a supported number.
Literal parse_literal(std::string_view text, NumberType type);

/// A decimal, hexadecimal or octal number that fits 32 bits, unsigned.
std::optional<uint32_t> parse_word(std::string_view text);

}  // namespace sheen::spirv::assembly
