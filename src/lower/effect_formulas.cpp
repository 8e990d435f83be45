#include "lower/effect_formulas.h"

namespace sheen::lower {
namespace {

using ir::ValueId;
using Glsl = spirv::GlslStd450;
using spirv::Op;

constexpr float linear_slope = 12.92F;
constexpr float curve_offset = 0.055F;
constexpr float curve_exponent = 2.4F;
constexpr float encoded_threshold = 0.04045F;
constexpr float linear_threshold = 0.0031308F;
constexpr float least_alpha = 0.0001F;

/// The result has the type of the first operand.
ValueId apply(ir::Builder& builder, ir::Opcode opcode, ValueId left, ValueId right) {
    return builder.emit(opcode, builder.type_of(left), {left, right});
}

/// `value` in the shape of `like`.
ValueId constant_like(ir::Builder& builder, ValueId like, float value) {
    const unsigned count = builder.module.type_of(like).count;
    return builder.splat(builder.float_constant(value), count);
}

ValueId apply(ir::Builder& builder, ir::Opcode opcode, ValueId left, float right) {
    return apply(builder, opcode, left, constant_like(builder, left, right));
}

ValueId element(ir::Builder& builder, ValueId array, uint32_t index) {
    return builder.load(builder.access(array, builder.int_constant(static_cast<int32_t>(index))));
}

ValueId matrix_column(ir::Builder& builder, ValueId matrix, uint32_t column) {
    ir::Operand parts[4];
    for (uint32_t row = 0; row < 4; ++row) {
        parts[row] = element(builder, matrix, 5 * row + column);
    }
    return builder.composite(builder.types.numeric(ScalarKind::Float32, 4), parts);
}

ValueId rgb_of(ir::Builder& builder, ValueId color) {
    constexpr uint8_t components[] = {0, 1, 2};
    return builder.swizzle(color, components);
}

/// `color * (weights[first] + weights[first + 1] * other.a)`
ValueId weigh(ir::Builder& builder, ValueId weights, uint32_t first, ValueId color, ValueId other) {
    const ValueId base = element(builder, weights, first);
    const ValueId slope = element(builder, weights, first + 1);
    const ValueId factor = apply(builder, Op::FAdd, base, apply(builder, Op::FMul, slope, builder.extract(other, 3)));
    return apply(builder, Op::VectorTimesScalar, color, factor);
}

/// `line` where `magnitude` is below `threshold`, and `curve` elsewhere, with the sign of `color`.
ValueId join_parts(ir::Builder& builder, ValueId color, ValueId magnitude, float threshold, ValueId line,
                   ValueId curve) {
    const ir::TypeId type = builder.type_of(color);
    const ValueId is_curved = apply(builder, Glsl::Step, constant_like(builder, color, threshold), magnitude);
    const ValueId joined = builder.emit(Glsl::FMix, type, {line, curve, is_curved});
    return apply(builder, Op::FMul, joined, builder.emit(Glsl::FSign, type, {color}));
}

}  // namespace

ValueId apply_color_matrix(ir::Builder& builder, ValueId matrix, ValueId color) {
    const ir::TypeId type = builder.type_of(color);
    const ValueId alpha = builder.extract(color, 3);
    const ValueId divisor = apply(builder, Glsl::FMax, alpha, least_alpha);
    ValueId sum = matrix_column(builder, matrix, 4);
    for (uint32_t channel = 0; channel < 4; ++channel) {
        const ValueId column = matrix_column(builder, matrix, channel);
        const ValueId value = channel == 3 ? alpha : apply(builder, Op::FDiv, builder.extract(color, channel), divisor);
        sum = apply(builder, Op::FAdd, sum, apply(builder, Op::VectorTimesScalar, column, value));
    }
    const ValueId clamped = builder.emit(Glsl::FClamp, type, {sum, builder.zero(type), builder.one(type)});
    const ir::Operand parts[] = {rgb_of(builder, clamped), builder.float_constant(1.0F)};
    const ValueId opaque = builder.composite(type, parts);
    return apply(builder, Op::VectorTimesScalar, opaque, builder.extract(clamped, 3));
}

ValueId blend_colors(ir::Builder& builder, ValueId weights, ValueId source, ValueId destination) {
    const ValueId from_source = weigh(builder, weights, 0, source, destination);
    const ValueId sum = apply(builder, Op::FAdd, from_source, weigh(builder, weights, 2, destination, source));
    const ValueId product = apply(builder, Op::FMul, source, destination);
    const ValueId from_both = apply(builder, Op::VectorTimesScalar, product, element(builder, weights, 4));
    return apply(builder, Glsl::FMin, apply(builder, Op::FAdd, sum, from_both), 1.0F);
}

ValueId srgb_to_linear(ir::Builder& builder, ValueId color) {
    const ValueId magnitude = builder.emit(Glsl::FAbs, builder.type_of(color), {color});
    const ValueId line = apply(builder, Op::FDiv, magnitude, linear_slope);
    const ValueId base = apply(builder, Op::FDiv, apply(builder, Op::FAdd, magnitude, curve_offset), 1 + curve_offset);
    const ValueId curve = apply(builder, Glsl::Pow, base, curve_exponent);
    return join_parts(builder, color, magnitude, encoded_threshold, line, curve);
}

ValueId linear_to_srgb(ir::Builder& builder, ValueId color) {
    const ValueId magnitude = builder.emit(Glsl::FAbs, builder.type_of(color), {color});
    const ValueId line = apply(builder, Op::FMul, magnitude, linear_slope);
    const ValueId power = apply(builder, Glsl::Pow, magnitude, 1 / curve_exponent);
    const ValueId curve = apply(builder, Op::FSub, apply(builder, Op::FMul, power, 1 + curve_offset), curve_offset);
    return join_parts(builder, color, magnitude, linear_threshold, line, curve);
}

}  // namespace sheen::lower
