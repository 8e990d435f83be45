#include "eval/packing.h"

#include <cassert>

#include "eval/convert.h"
#include "eval/functions.h"
#include "eval/real.h"

namespace sheen::eval {

namespace {

constexpr ScalarKind float32 = ScalarKind::Float32;

ScalarKind field_kind(Packing packing, size_t count) {
    if (packing == Packing::Half) {
        return ScalarKind::Float16;
    }
    if (packing == Packing::Unorm) {
        return count == 2 ? ScalarKind::Uint16 : ScalarKind::Uint8;
    }
    return count == 2 ? ScalarKind::Int16 : ScalarKind::Int8;
}

/// The greatest value of a normalised field, which stands for 1.
Real full_scale(ScalarKind field) {
    const unsigned digits = bit_width(field) - (is_signed_integer(field) ? 1 : 0);
    return {float32, Scalar::from_float(static_cast<float>((1U << digits) - 1))};
}

Scalar clamp_to_unit(Scalar value) {
    return clamp(float32, value, Scalar::from_float(-1), Scalar::from_float(1));
}

Scalar encode(ScalarKind field, Scalar value) {
    if (is_float(field)) {
        return convert(float32, field, value);
    }
    // The conversion saturates, which clamps what is negative to zero in an unsigned field.
    const Real scaled = Real{float32, clamp_to_unit(value)} * full_scale(field);
    return convert(float32, field, apply(FloatFunction::RoundEven, float32, scaled.value));
}

Scalar decode(ScalarKind field, Scalar value) {
    const Real number{float32, convert(field, float32, value)};
    return is_float(field) ? number.value : clamp_to_unit((number / full_scale(field)).value);
}

}  // namespace

void bit_cast(ScalarKind from, std::span<const Scalar> value, ScalarKind to, std::span<Scalar> result) {
    const size_t from_bytes = bit_width(from) / 8;
    const size_t to_bytes = bit_width(to) / 8;
    assert(value.size() * from_bytes == result.size() * to_bytes);
    for (size_t index = 0; index < result.size(); ++index) {
        uint64_t bits = 0;
        for (size_t byte = 0; byte < to_bytes; ++byte) {
            const size_t at = index * to_bytes + byte;
            bits |= ((value[at / from_bytes].bits >> (8 * (at % from_bytes))) & 0xFFU) << (8 * byte);
        }
        result[index] = wrap_integer(to, bits);
    }
}

Scalar pack(Packing packing, std::span<const Scalar> components) {
    const ScalarKind field = field_kind(packing, components.size());
    Scalar packed;
    for (size_t index = 0; index < components.size(); ++index) {
        packed.bits |= encoding(field, encode(field, components[index])) << (index * bit_width(field));
    }
    return packed;
}

void unpack(Packing packing, Scalar packed, std::span<Scalar> components) {
    const ScalarKind field = field_kind(packing, components.size());
    bit_cast(ScalarKind::Uint32, {&packed, 1}, field, components);
    for (Scalar& component : components) {
        component = decode(field, component);
    }
}

}  // namespace sheen::eval
