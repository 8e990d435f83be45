// CanvasKit as the judge of SkSL runtime effects: of their uniforms, and of what they draw on Vulkan and in WebGL.

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>

#include "harness/browser.h"
#include "harness/canvaskit.h"
#include "harness/linked.h"
#include "harness/scripts.h"
#include "sheen/pipeline.h"

namespace sheen::execution {
namespace {

using reflection::EffectKind;
using reflection::EffectUniform;
using reflection::RuntimeEffect;

constexpr unsigned size = 16;
constexpr int tolerance = 2;

std::string example(const char* name) {
    return read_file(std::string(SHEEN_EFFECTS_FOLDER "/") + name);
}

/// Neighbours differ in every channel, and alpha stays above a third.
SkiaImage make_image(unsigned width, unsigned height, unsigned seed, bool is_filtered = false) {
    SkiaImage image = {.width = width, .height = height, .is_filtered = is_filtered};
    for (unsigned pixel = 0; pixel < width * height; ++pixel) {
        const unsigned alpha = 255 - (pixel * 29 + seed * 7) % 160;
        for (const unsigned stride : {37U, 59U, 83U}) {
            image.pixels.push_back(static_cast<int>((pixel + seed) * stride % 256 * alpha / 255));
        }
        image.pixels.push_back(static_cast<int>(alpha));
    }
    return image;
}

std::vector<Resource> to_texture(const SkiaImage& image) {
    Words texels;
    for (const int channel : image.pixels) {
        append_words(texels, static_cast<float>(channel) / 255);
    }
    const ImageShape shape = {.width = image.width, .height = image.height};
    return {{0, ResourceKind::CombinedSampler, texels, shape, image.is_filtered}};
}

/// The table in docs/sksl.md.
const std::map<std::string, std::vector<float>>& blend_modes() {
    static const std::map<std::string, std::vector<float>> modes = {
        {"Src", {1, 0, 0, 0, 0}},     {"SrcOver", {1, 0, 1, -1, 0}},   {"DstOver", {1, -1, 1, 0, 0}},
        {"SrcIn", {0, 1, 0, 0, 0}},   {"DstOut", {0, 0, 1, -1, 0}},    {"SrcATop", {0, 1, 1, -1, 0}},
        {"Xor", {1, -1, 1, -1, 0}},   {"Plus", {1, 0, 1, 0, 0}},       {"Modulate", {0, 0, 0, 0, 1}},
        {"Screen", {1, 0, 1, 0, -1}}, {"Multiply", {1, -1, 1, -1, 1}},
    };
    return modes;
}

RuntimeEffect reflect(const Source& source) {
    const PipelineInput inputs[] = {{source}};
    const PipelineResult result = PipelineReflector().reflect(inputs);
    if (!result.ok() || !result.pipeline.modules.at(0).runtime_effect) {
        throw std::runtime_error("the effect is not reflected:\n" + result.log);
    }
    return result.pipeline.modules[0].runtime_effect.value_or(RuntimeEffect());
}

/// Cuts Skia's packed values up as reflection says.
Words values_of(const EffectUniform& uniform, const std::vector<float>& packed) {
    Words values;
    for (size_t slot = uniform.offset / 4; slot < (uniform.offset + uniform.size) / 4; ++slot) {
        const bool is_integer = uniform.scalar == reflection::ScalarType::Int32;
        values.push_back(is_integer ? static_cast<uint32_t>(static_cast<int32_t>(packed.at(slot)))
                                    : std::bit_cast<uint32_t>(packed.at(slot)));
    }
    return values;
}

Program bind(const RuntimeEffect& effect, const SkiaDraw& job) {
    Program program;
    for (const EffectUniform& uniform : effect.uniforms) {
        program.uniforms[std::string(uniform.name)] = values_of(uniform, job.uniforms);
    }
    for (size_t index = 0; index < effect.children.size(); ++index) {
        const std::string name(effect.children[index].name);
        const SkiaChild& child = job.children.at(index);
        if (effect.children[index].kind == EffectKind::Shader) {
            program.descriptors[name] = to_texture(child.image);
        } else {
            const bool is_blender = effect.children[index].kind == EffectKind::Blender;
            program.uniforms[name] = to_words(is_blender ? blend_modes().at(child.blend_mode) : child.color_matrix);
        }
    }
    if (effect.kind != EffectKind::Shader) {
        program.descriptors["sheen_Source"] = to_texture(job.blended);
    }
    if (effect.kind == EffectKind::Blender) {
        program.descriptors["sheen_Destination"] = to_texture(job.destination);
    }
    return program;
}

void expect_same_picture(const Picture& actual, const Picture& expected) {
    ASSERT_EQ(actual.size(), expected.size());
    ASSERT_FALSE(std::equal(expected.begin() + 4, expected.end(), expected.begin())) << "the picture is blank";
    for (size_t index = 0; index < actual.size(); ++index) {
        ASSERT_NEAR(actual[index], expected[index], tolerance) << "pixel " << index / 4 << ", channel " << index % 4;
    }
}

void expect_same_uniforms(const RuntimeEffect& effect, const SkiaResult& skia) {
    EXPECT_EQ(effect.uniform_size, 4 * skia.slot_count);
    ASSERT_EQ(effect.uniforms.size(), skia.uniforms.size());
    for (size_t index = 0; index < skia.uniforms.size(); ++index) {
        const EffectUniform& ours = effect.uniforms[index];
        const SkiaUniform& theirs = skia.uniforms[index];
        SCOPED_TRACE(theirs.name);
        EXPECT_EQ(ours.name, theirs.name);
        EXPECT_EQ(ours.offset, 4 * theirs.slot);
        EXPECT_EQ(ours.size, 4 * theirs.columns * theirs.rows);
        EXPECT_EQ(ours.rows, theirs.columns);
        EXPECT_EQ(ours.columns * std::max(ours.array_length, 1U), theirs.rows);
        EXPECT_EQ(ours.scalar == reflection::ScalarType::Int32, theirs.is_integer);
    }
}

void expect_as_drawn(const char* name, const SkiaDraw& job, const SkiaResult& skia) {
    const RuntimeEffect effect = reflect({name, job.source});
    expect_same_uniforms(effect, skia);
    expect_same_picture(to_picture(draw_effect({name, job.source}, bind(effect, job), size)), skia.picture);
}

void expect_as_in_skia(const char* name, const SkiaDraw& job) {
    expect_as_drawn(name, job, draw_in_canvaskit({job}).at(0));
}

SkiaDraw ripple(const SkiaImage& image) {
    return {.source = example("ripple.sksl"), .uniforms = {6, 9, 0.9F, 2, 1, 0.9F, 0.5F}, .children = {{image}}};
}

SkiaDraw vivid() {
    return {.source = example("vivid.rtb"),
            .uniforms = {0.4F},
            .blended = make_image(size, size, 1),
            .destination = make_image(size, size, 90)};
}

Picture upside_down(const Picture& picture) {
    Picture mirrored;
    constexpr ptrdiff_t row = ptrdiff_t{4} * size;
    for (auto end = picture.end(); end != picture.begin(); end -= row) {
        mirrored.insert(mirrored.end(), end - row, end);
    }
    return mirrored;
}

TEST(Effects, ShaderWithoutChildren) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    const std::vector<float> uniforms = {
        size,  size,                                              // resolution
        0.8F,  0,    0.6F, 0,    1,    0,     -0.6F, 0,    0.8F,  // camera
        -0.5F, 0.2F, 0,    0.7F, 0.6F, -0.4F, 0,     0.5F,        // spheres
        20,                                                       // steps
        1,     0.5F, 0.2F, 1,                                     // surface
        0.1F,  0.2F, 0.4F, 0.5F,                                  // sky
    };
    expect_as_in_skia("orbs.sksl", {.source = example("orbs.sksl"), .uniforms = uniforms});
}

TEST(Effects, ChildImageIsSampledInPixels) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    expect_as_in_skia("ripple.sksl", ripple(make_image(13, 10, 3, true)));
}

TEST(Effects, LinearLight) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    expect_as_in_skia("blur.agsl", {.source = example("blur.agsl"),
                                    .uniforms = {1, 2, 0.4F, 0.18F, 0.08F, 0.04F},
                                    .children = {{make_image(size, size, 5)}}});
}

TEST(Effects, TransferFunctionsKeepTheSign) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    expect_as_in_skia("test.sksl", {.source = R"(
        half4 main(float2 p) {
            half3 values = (p.x - 7.5) / half3(6, 200, 3000);
            half3 linear = toLinearSrgb(values) * half3(0.2, 36, 144);
            half3 encoded = fromLinearSrgb(values) * half3(0.25, 1.5, 12);
            return half4(0.5 + (p.y < 8 ? linear : encoded), 1);
        })"});
}

// CanvasKit cannot make a colour filter from SkSL, so there a shader calls it for each pixel of an image.
TEST(Effects, ColorFilter) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    const SkiaDraw job = {.source = example("duotone.rtcf"),
                          .uniforms = {0.1F, 0, 0.3F, 1, 0.8F, 0.4F, 1.5F},
                          .blended = make_image(size, size, 2)};
    SkiaDraw wrapped = {.source = job.source, .uniforms = job.uniforms, .children = {{job.blended}}};
    wrapped.source.replace(wrapped.source.find("main("), 4, "filtered");
    wrapped.source += "uniform shader image; half4 main(float2 p) { return filtered(image.eval(p)); }";
    expect_as_drawn("duotone.rtcf", job, draw_in_canvaskit({wrapped}).at(0));
}

TEST(Effects, Blender) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    expect_as_in_skia("vivid.rtb", vivid());
}

TEST(Effects, ChildColorFiltersAndBlenders) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    const std::string source = R"(
        uniform shader front;
        uniform colorFilter tone;
        uniform half share;
        uniform blender mode;
        uniform shader back;
        half4 main(float2 p) {
            half4 top = p.x < 1 ? half4(0) : front.eval(p);
            return share * mode.eval(tone.eval(top), back.eval(p.yx));
        })";
    const std::vector<float> matrix = {
        0.4F, 0.8F, 0.2F,  0,     0.1F,   //
        0.3F, 0.1F, -0.5F, 0.2F,  0.2F,   //
        0,    0.5F, 1.5F,  -0.1F, -0.3F,  //
        0.1F, 0,    -0.2F, 0.8F,  0.15F,
    };
    std::vector<SkiaDraw> jobs;
    for (const auto& [mode, weights] : blend_modes()) {
        const std::vector<SkiaChild> children = {
            {make_image(size, size, 4)}, {.color_matrix = matrix}, {.blend_mode = mode}, {make_image(9, 12, 50)}};
        jobs.push_back({.source = source, .uniforms = {0.75F}, .children = children});
    }
    const std::vector<SkiaResult> results = draw_in_canvaskit(jobs);
    for (size_t index = 0; index < jobs.size(); ++index) {
        SCOPED_TRACE(jobs[index].children[2].blend_mode);
        expect_as_drawn("test.sksl", jobs[index], results[index]);
    }
}

TEST(Effects, EveryTypeOfUniformLiesWhereSkiaPutsIt) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    SkiaDraw job = {.source = R"(
        uniform half a; uniform float2 b; uniform half3 c[2]; uniform vec4 d; uniform float unused;
        uniform half2x2 e[2]; uniform float3x3 f; uniform mat4 g;
        uniform int h; uniform int2 i[3]; uniform int3 j; uniform ivec4 k; uniform float last[1];
        half4 main(float2 p) {
            float3 floats = float3(a + b.y + c[1].z + d.w, e[1][1].x + f[2].y, g[3].z + last[0]);
            return half4(floats / 128, float(h + i[2].y + j.z + k.w) / 256) * p.x / 16;
        })"};
    for (unsigned slot = 0; slot < 62; ++slot) {
        job.uniforms.push_back(static_cast<float>(slot * 7 % 64));
    }
    expect_as_in_skia("test.sksl", job);
}

TEST(Effects, FlipYMirrorsAllButTheDestination) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    const std::vector<SkiaDraw> jobs = {ripple(make_image(13, 10, 3, true)), vivid()};
    const std::vector<SkiaResult> results = draw_in_canvaskit(jobs);
    for (size_t index = 0; index < jobs.size(); ++index) {
        SkiaDraw job = jobs[index];
        const Source source = {index == 0 ? "test.sksl" : "test.rtb", job.source};
        job.destination.pixels = upside_down(job.destination.pixels);
        Program program = bind(reflect(source), job);
        program.options.flip_y = true;
        program.uniforms["sheen_FramebufferHeight"] = words(float{size});
        expect_same_picture(upside_down(to_picture(draw_effect(source, program, size))), results[index].picture);
    }
}

TEST(Effects, FlipYTurnsDerivativesRound) {
    const Source source = {"test.sksl", "#version 300\nhalf4 main(float2 p) { return half4(p.y, dFdy(p.y), 0, 1); }"};
    const Program program = {.options = {.flip_y = true}, .uniforms = {{"sheen_FramebufferHeight", words(4.0F)}}};
    const std::vector<float> pixels = read_as<float>(draw_effect(source, program, 4));
    EXPECT_EQ(pixels.at(0), 3.5F);
    EXPECT_EQ(pixels.at(1), 1.0F);
}

BrowserDraw for_webgl(const Source& source, const SkiaDraw& job, const SkiaImage& image, unsigned version) {
    const Result result = Compiler().compile(source, {.target = version == 1 ? Target::Essl100 : Target::Essl300});
    EXPECT_TRUE(result.ok()) << result.log;
    BrowserDraw draw = {.version = version, .fragment = result.text, .size = size};
    draw.vertex = version == 1 ? "attribute" : "#version 300 es\nin";
    draw.vertex += " vec4 corner; void main() { gl_Position = corner; }";
    draw.attributes = {{"corner", {-1, -1, 0, 1, 3, -1, 0, 1, -1, 3, 0, 1}}};
    for (const int channel : image.pixels) {
        draw.texture.push_back(static_cast<float>(channel));
    }
    const RuntimeEffect effect = reflect(source);
    for (const EffectUniform& uniform : effect.uniforms) {
        draw.uniforms.push_back({std::string(uniform.name), read_as<float>(values_of(uniform, job.uniforms))});
    }
    return draw;
}

TEST(Effects, DrawInBothVersionsOfWebGl) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    SHEEN_SKIP_WITHOUT_BROWSER();
    const SkiaImage image = make_image(2, 2, 3);
    const std::vector<float> matrix = {0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0.1F, 0, 0, 0, 0.9F, 0};
    const SkiaDraw job = {.source = R"(
        uniform shader image;
        uniform colorFilter tone;
        uniform blender mode;
        uniform float2 zoom;
        half4 main(float2 p) {
            half4 color = image.eval(p / zoom);
            return mode.eval(tone.eval(color), half4(fromLinearSrgb(toLinearSrgb(color.rgb) * p.y / 16), 1));
        })",
                          .uniforms = {5, 11},
                          .children = {{image}, {.color_matrix = matrix}, {.blend_mode = "SrcOver"}}};
    std::vector<BrowserDraw> draws;
    for (const unsigned version : {1U, 2U}) {
        BrowserDraw& draw = draws.emplace_back(for_webgl({"test.sksl", job.source}, job, image, version));
        draw.uniforms.push_back({"tone", matrix});
        draw.uniforms.push_back({"mode", blend_modes().at("SrcOver")});
    }
    draws[0].uniforms.push_back({"sheen_Size_image", {2, 2}});
    const Picture expected = draw_in_canvaskit({job}).at(0).picture;
    for (const Picture& picture : draw_in_browser(draws)) {
        expect_same_picture(picture, expected);
    }
}

}  // namespace
}  // namespace sheen::execution
