// SkSL's own built-in functions, run on Vulkan and held to what CanvasKit draws.

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "harness/canvaskit.h"
#include "harness/linked.h"

namespace sheen::execution {
namespace {

constexpr unsigned size = 16;
constexpr double tolerance = 1;

/// Premultiplied colors in steps of a quarter, so that black, white, grey and transparency all occur.
constexpr const char* palette = R"(
    half4 pick(float2 place, float4 across, float4 down) {
        half4 straight = half4(floor(mod(floor(place.x) * across + floor(place.y) * down + 0.25, 5)) / 4);
        return half4(straight.rgb * straight.a, straight.a);
    }
    half4 upper(float2 place) { return pick(place, float4(1, 2.5, 0.5, 1.5), float4(0.5, 1, 3.5, 2)); }
    half4 lower(float2 place) { return pick(place, float4(3, 0.5, 1.5, 0.5), float4(1.5, 2, 0.5, 3.5)); }
)";

std::string returning(const std::string& color) {
    return std::string(palette) + "half4 main(float2 place) { return " + color + "; }";
}

void expect_as_drawn(const std::string& color, const SkiaResult& skia) {
    SCOPED_TRACE(color);
    const std::string vertex =
        "void main() { sk_Position = float4(sk_VertexID == 1 ? 3 : -1, sk_VertexID == 2 ? 3 : -1, 0, 1); }";
    const std::vector<float> channels =
        read_as<float>(draw_program({.vertex = vertex, .fragment = returning(color)},
                                    {.options = {.sksl_kind = SkslKind::Fragment}}, {.size = size}));
    ASSERT_EQ(channels.size(), skia.picture.size());
    for (size_t index = 0; index < channels.size(); ++index) {
        ASSERT_NEAR(255 * std::clamp(channels[index], 0.0F, 1.0F), skia.picture[index], tolerance)
            << "pixel " << index / 4 << ", channel " << index % 4;
    }
}

TEST(SkslBuiltins, BlendFunctionsAreSkiasModes) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    struct Mode {
        std::string function;
        std::string skia;
    };
    const std::vector<Mode> modes = {
        {"clear", "Clear"},
        {"src", "Src"},
        {"dst", "Dst"},
        {"src_over", "SrcOver"},
        {"dst_over", "DstOver"},
        {"src_in", "SrcIn"},
        {"dst_in", "DstIn"},
        {"src_out", "SrcOut"},
        {"dst_out", "DstOut"},
        {"src_atop", "SrcATop"},
        {"dst_atop", "DstATop"},
        {"xor", "Xor"},
        {"plus", "Plus"},
        {"modulate", "Modulate"},
        {"screen", "Screen"},
        {"overlay", "Overlay"},
        {"darken", "Darken"},
        {"lighten", "Lighten"},
        {"color_dodge", "ColorDodge"},
        {"color_burn", "ColorBurn"},
        {"hard_light", "HardLight"},
        {"soft_light", "SoftLight"},
        {"difference", "Difference"},
        {"exclusion", "Exclusion"},
        {"multiply", "Multiply"},
        {"hue", "Hue"},
        {"saturation", "Saturation"},
        {"color", "Color"},
        {"luminosity", "Luminosity"},
    };
    const std::string arguments = "(upper(place), lower(place))";
    std::vector<SkiaDraw> jobs;
    jobs.reserve(modes.size());
    for (const Mode& mode : modes) {
        jobs.push_back({.source = "uniform blender mode;" + returning("mode.eval" + arguments),
                        .children = {{.blend_mode = mode.skia}}});
    }
    const std::vector<SkiaResult> results = draw_in_canvaskit(jobs);
    for (size_t index = 0; index < modes.size(); ++index) {
        expect_as_drawn("blend_" + modes[index].function + arguments, results.at(index));
    }
}

TEST(SkslBuiltins, HelpersGiveSkiasColors) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    const std::vector<std::string> colors = {
        "saturate(upper(place) * 3 - 1) / 2 + 0.25",
        "premul(upper(place))",
        "unpremul(upper(place)).rgb1",
        "unpremul(half4(upper(place).rgb, lower(place).a) / 5000).rgb1 / 4",
    };
    std::vector<SkiaDraw> jobs;
    jobs.reserve(colors.size());
    for (const std::string& color : colors) {
        jobs.push_back({.source = returning(color)});
    }
    const std::vector<SkiaResult> results = draw_in_canvaskit(jobs);
    for (size_t index = 0; index < colors.size(); ++index) {
        expect_as_drawn(colors[index], results.at(index));
    }
}

TEST(SkslBuiltins, PlaneGeometry) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    const SkiaDraw job = {
        .source = returning(
            "half4(-upper(place).y, upper(place).x, cross(upper(place).xy0, lower(place).xy0).z, 1) / 2 + 0.5")};
    expect_as_drawn("half4(perp(upper(place).xy), cross_length_2d(upper(place).xy, lower(place).xy), 1) / 2 + 0.5",
                    draw_in_canvaskit({job}).at(0));
}

}  // namespace
}  // namespace sheen::execution
