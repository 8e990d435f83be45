// The modes are those of the W3C's Compositing and Blending Level 1, whose sections are cited. Colors are
// premultiplied, so each of its blend functions B appears here multiplied by both alphas.

#include "lower/builtin_blend.h"

#include <cassert>

#include "front/builtins/intrinsic.h"
#include "lower/formula.h"

namespace sheen::lower {
namespace {

using enum front::Intrinsic;
using Glsl = spirv::GlslStd450;

struct Color {
    Formula whole;
    Formula rgb = whole.rgb();
    Formula alpha = whole.component(3);
    Formula transparency = whole.number(1) - alpha;
};

Formula twice(const Formula& value) {
    return value + value;
}

/// Section 10.1.9.
Formula hard_light(const Color& source, const Color& backdrop) {
    const Formula screened =
        source.alpha * backdrop.alpha - twice((backdrop.alpha - backdrop.rgb) * (source.alpha - source.rgb));
    return (twice(source.rgb) <= source.alpha).select(twice(source.rgb * backdrop.rgb), screened);
}

/// Section 10.1.7.
Formula color_dodge(const Color& source, const Color& backdrop) {
    const Formula zero = source.alpha.number(0);
    const Formula brightened = min(backdrop.alpha, backdrop.rgb * source.alpha / (source.alpha - source.rgb));
    const Formula lit = (source.rgb < source.alpha).select(brightened, backdrop.alpha);
    return (backdrop.rgb <= zero).select(zero, source.alpha * lit);
}

/// Section 10.1.8.
Formula color_burn(const Color& source, const Color& backdrop) {
    const Formula zero = source.alpha.number(0);
    const Formula darkened = max(zero, backdrop.alpha - (backdrop.alpha - backdrop.rgb) * source.alpha / source.rgb);
    const Formula burnt = (zero < source.rgb).select(darkened, zero);
    return source.alpha * (backdrop.rgb < backdrop.alpha).select(burnt, backdrop.alpha);
}

/// Section 10.1.10.
Formula soft_light(const Color& source, const Color& backdrop) {
    const Formula zero = source.alpha.number(0);
    const Formula straight = (zero < backdrop.alpha).select(backdrop.rgb / backdrop.alpha, zero);
    const Formula cubic = ((zero.number(16) * straight - zero.number(12)) * straight + zero.number(4)) * straight;
    const Formula curve = (straight <= zero.number(0.25F)).select(cubic, straight.apply(Glsl::Sqrt));
    const Formula strength = twice(source.rgb) - source.alpha;
    const Formula change = (strength <= zero).select(straight * (zero.number(1) - straight), curve - straight);
    return backdrop.rgb * source.alpha + strength * backdrop.alpha * change;
}

// The functions of section 10.2.

Formula least(const Formula& rgb) {
    return min(min(rgb.component(0), rgb.component(1)), rgb.component(2));
}

Formula greatest(const Formula& rgb) {
    return max(max(rgb.component(0), rgb.component(1)), rgb.component(2));
}

Formula luminosity(const Formula& rgb) {
    return rgb.component(0) * rgb.number(0.3F) + rgb.component(1) * rgb.number(0.59F) +
           rgb.component(2) * rgb.number(0.11F);
}

Formula with_saturation_of(const Formula& rgb, const Formula& model) {
    const Formula low = least(rgb);
    const Formula high = greatest(rgb);
    return (low < high).select((rgb - low) * (greatest(model) - least(model)) / (high - low), rgb.number(0));
}

Formula with_luminosity_of(const Formula& rgb, const Formula& model, const Formula& white) {
    const Formula wanted = luminosity(model);
    const Formula moved = rgb + (wanted - luminosity(rgb));
    const Formula low = least(moved);
    const Formula high = greatest(moved);
    const Formula raised =
        (low < min(wanted, rgb.number(0))).select(wanted + (moved - wanted) * wanted / (wanted - low), moved);
    return (max(wanted, white) < high).select(wanted + (raised - wanted) * (white - wanted) / (high - wanted), raised);
}

/// The color where both cover.
Formula overlap(front::Intrinsic mode, const Color& source, const Color& backdrop) {
    const Formula upper = source.rgb * backdrop.alpha;
    const Formula lower = backdrop.rgb * source.alpha;
    const Formula white = source.alpha * backdrop.alpha;
    switch (mode) {
        case BlendOverlay:
            return hard_light(backdrop, source);  // NOLINT(readability-suspicious-call-argument)
        case BlendDarken:
            return min(upper, lower);
        case BlendLighten:
            return max(upper, lower);
        case BlendColorDodge:
            return color_dodge(source, backdrop);
        case BlendColorBurn:
            return color_burn(source, backdrop);
        case BlendHardLight:
            return hard_light(source, backdrop);
        case BlendSoftLight:
            return soft_light(source, backdrop);
        case BlendDifference:
            return (upper - lower).apply(Glsl::FAbs);
        case BlendExclusion:
            return upper + lower - twice(source.rgb * backdrop.rgb);
        case BlendHue:
            return with_luminosity_of(with_saturation_of(upper, lower), lower, white);
        case BlendSaturation:
            return with_luminosity_of(with_saturation_of(lower, upper), lower, white);
        case BlendColor:
            return with_luminosity_of(upper, lower, white);
        case BlendLuminosity:
            return with_luminosity_of(lower, upper, white);
        default:
            assert(mode == BlendMultiply);
            return source.rgb * backdrop.rgb;
    }
}

/// Section 6.
Formula blend_over(front::Intrinsic mode, const Color& source, const Color& backdrop) {
    const Formula alone = source.rgb * backdrop.transparency + backdrop.rgb * source.transparency;
    return (overlap(mode, source, backdrop) + alone).joined(source.alpha + backdrop.alpha * source.transparency);
}

/// Section 9.1, and the modes that treat alpha as they treat color.
Formula blend(front::Intrinsic mode, const Color& source, const Color& backdrop) {
    switch (mode) {
        case BlendSource:
            return source.whole;
        case BlendDestination:
            return backdrop.whole;
        case BlendSourceOver:
            return source.whole + backdrop.whole * source.transparency;
        case BlendDestinationOver:
            return source.whole * backdrop.transparency + backdrop.whole;
        case BlendSourceIn:
            return source.whole * backdrop.alpha;
        case BlendDestinationIn:
            return backdrop.whole * source.alpha;
        case BlendSourceOut:
            return source.whole * backdrop.transparency;
        case BlendDestinationOut:
            return backdrop.whole * source.transparency;
        case BlendSourceAtop:
            return source.whole * backdrop.alpha + backdrop.whole * source.transparency;
        case BlendDestinationAtop:
            return source.whole * backdrop.transparency + backdrop.whole * source.alpha;
        case BlendXor:
            return source.whole * backdrop.transparency + backdrop.whole * source.transparency;
        case BlendPlus:
            return min(source.whole + backdrop.whole, source.whole.number(1));
        case BlendModulate:
            return source.whole * backdrop.whole;
        case BlendScreen:
            return source.whole + backdrop.whole - source.whole * backdrop.whole;
        default:
            return blend_over(mode, source, backdrop);
    }
}

}  // namespace

ir::ValueId lower_blend_call(Context& context, const front::BuiltinCallExpression& call) {
    const Color source = {Formula(context, *call.arguments[0])};
    const Color backdrop = {Formula(context, *call.arguments[1])};
    if (call.intrinsic == BlendClear) {
        return context.builder.zero(lower_type(context, call.type));
    }
    return blend(call.intrinsic, source, backdrop).emit();
}

}  // namespace sheen::lower
