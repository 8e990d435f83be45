// The examples for Shadertoy draw in CanvasKit, as SkSL, what they draw on lavapipe.

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <filesystem>
#include <map>
#include <set>

#include "harness/canvaskit.h"
#include "harness/scripts.h"
#include "harness/translate.h"
#include "sheen/pipeline.h"

namespace sheen::execution {
namespace {

constexpr unsigned size = 32;
constexpr unsigned channel_size = 4;

std::vector<float> value_of(const std::string& uniform) {
    const std::map<std::string, std::vector<float>> values = {{"iResolution", {size, size, 1}},
                                                              {"iTime", {0.7F}},
                                                              {"iFrame", {1}},
                                                              {"iMouse", {10, 20, 0, 0}},
                                                              {"iChannel0_size", {channel_size, channel_size}}};
    return values.contains(uniform) ? values.at(uniform) : std::vector<float>();
}

/// Its rows count from the top.
uint8_t channel_byte(unsigned x, unsigned y, unsigned component) {
    return component == 3 ? 255 : static_cast<uint8_t>((70 * x + 50 * y * (component + 1)) % 256);
}

SkiaDraw make_skia_job(const std::string& source, Optimization optimization) {
    const Result effect =
        translate("toy.glsl", source,
                  {.target = Target::Agsl, .optimization = optimization, .max_iterations = 16, .shadertoy = true});
    SkiaDraw job = {.source = effect.text, .size = size};
    for (const TargetResource& resource : effect.resources) {
        std::ranges::copy(value_of(resource.name), std::back_inserter(job.uniforms));
        if (resource.kind == TargetResourceKind::Texture) {
            SkiaImage image = {channel_size, channel_size, {}, true};
            for (unsigned index = 0; index < 4 * channel_size * channel_size; ++index) {
                image.pixels.push_back(channel_byte(index / 4 % channel_size, index / 4 / channel_size, index % 4));
            }
            job.children.push_back({image});
        }
    }
    return job;
}

/// As on Shadertoy, a texture's first row is its lowest.
Resource make_channel(uint32_t binding) {
    Resource channel = {
        binding, ResourceKind::CombinedSampler, {}, {.width = channel_size, .height = channel_size}, true};
    for (unsigned index = 0; index < 4 * channel_size * channel_size; ++index) {
        const uint8_t byte =
            channel_byte(index / 4 % channel_size, channel_size - 1 - index / 4 / channel_size, index % 4);
        append_words(channel.contents, static_cast<float>(byte) / 255);
    }
    return channel;
}

std::vector<float> draw_on_lavapipe(const std::string& source) {
    const PipelineInput input = {{"toy.glsl", source}, {.shadertoy = true}};
    const PipelineResult reflected = PipelineReflector().reflect({&input, 1});
    const reflection::PipelineModule& module = reflected.pipeline.modules.at(0);
    Words uniforms(64);
    for (const auto& member : module.module.descriptor_bindings[0].block->members) {
        const std::vector<float> values = value_of(std::string(member.name));
        std::ranges::transform(values, uniforms.begin() + member.offset / 4, [&](float value) {
            return member.name == "iFrame" ? static_cast<uint32_t>(value) : std::bit_cast<uint32_t>(value);
        });
    }
    Stages<Words> modules;
    modules.vertex = compile("cover.vert", covering_shader);
    modules.fragment = module.spirv;
    return read_as<float>(draw_modules(
        modules, {.inputs = {{{0, ResourceKind::UniformBuffer, uniforms}, make_channel(1)}}, .size = size}));
}

void expect_same_picture(const Picture& picture, const std::vector<float>& expected) {
    ASSERT_EQ(picture.size(), expected.size());
    for (size_t index = 0; index < expected.size(); ++index) {
        ASSERT_NEAR(picture[index], 255 * std::clamp(expected[index], 0.0F, 1.0F), 2)
            << "pixel " << index / 4 << ", channel " << index % 4;
    }
}

TEST(Shadertoy, TheExamplesDrawAlikeInSkia) {
    SHEEN_SKIP_WITHOUT_CANVASKIT();
    const std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(SHEEN_SHADERTOY_FOLDER), {});
    ASSERT_GE(files.size(), 10);
    std::vector<SkiaDraw> jobs;
    for (const std::filesystem::path& file : files) {
        jobs.push_back(make_skia_job(read_file(file), Optimization::None));
        jobs.push_back(make_skia_job(read_file(file), Optimization::Speed));
    }
    const std::vector<SkiaResult> drawn = draw_in_canvaskit(jobs);
    for (size_t index = 0; index < jobs.size(); ++index) {
        const Picture& picture = drawn[index].picture;
        SCOPED_TRACE(files[index / 2].string() + "\n" + jobs[index].source);
        expect_same_picture(picture, draw_on_lavapipe(read_file(files[index / 2])));
        EXPECT_GT(std::set(picture.begin(), picture.end()).size(), 4);
    }
}

TEST(Shadertoy, TheOriginIsAtTheLowerLeft) {
    const std::vector<float> pixels = draw_on_lavapipe("void mainImage(out vec4 color, vec2 at) { color = at.xyxy; }");
    EXPECT_EQ(pixels[0], 0.5F);
    EXPECT_EQ(pixels[1], size - 0.5F);
}

}  // namespace
}  // namespace sheen::execution
