#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "harness/pictures.h"
#include "harness/program.h"

namespace sheen::execution {
namespace {

using enum ResourceKind;
using Floats = std::vector<float>;

/// The `count` floats that a compute shader leaves at binding 0.
Floats compute(const std::string& source, size_t count, std::vector<Resource> resources = {}) {
    resources.push_back({.contents = Words(count)});
    return read_as<float>(dispatch(source, {{.resources = resources, .needs_vulkan13 = true}}).back());
}

/// The two pixels of the top row of a target of 2 by 2.
Floats top_row(const std::string& vertex, const std::string& fragment, const std::vector<Resource>& resources = {}) {
    const Draw job{.inputs = {.resources = resources, .needs_vulkan13 = true}, .size = 2};
    Floats pixels = read_as<float>(draw({.vertex = vertex, .fragment = fragment}, job));
    pixels.resize(8);
    return pixels;
}

TEST(PipelineExtensions, ClampsRaiseTheLevel) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    const char* fragment = R"(#version 450
        #extension GL_ARB_sparse_texture_clamp : require
        layout(binding = 1) uniform sampler2D image;
        layout(location = 0) out vec4 color;
        void main() {
            vec2 at = vec2(1.5, 2.5) / 4.0;
            float least = floor(gl_FragCoord.x);
            color.x = textureClampARB(image, at, 1.0).r;
            color.y = textureOffsetClampARB(image, at, ivec2(1, 0), least, -1.0).r;
            color.z = textureGradClampARB(image, at, vec2(0.01), vec2(0.01), least).r;
            color.w = textureGradOffsetClampARB(image, at, vec2(0.01), vec2(0.01), ivec2(1, 0), least).g;
        })";
    EXPECT_EQ(top_row(covering_shader, fragment, {counting_texture(1, CombinedSampler)}),
              (Floats{72, 40, 36, 41, 72, 76, 72, 77}));
}

TEST(PipelineExtensions, TexturesNeedNoSamplerAndImagesNoFormat) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    const char* source = R"(#version 450
        #extension GL_EXT_samplerless_texture_functions : require
        #extension GL_EXT_shader_image_load_formatted : require
        layout(binding = 0) buffer Results { float results[5]; };
        layout(binding = 1) uniform texture2D bare;
        layout(binding = 2) uniform image2D image;
        void main() {
            results = float[](textureSize(bare, 1).x, textureQueryLevels(bare), texelFetch(bare, ivec2(3, 1), 0).b,
                              texelFetchOffset(bare, ivec2(0), 1, ivec2(0, 1)).r, imageLoad(image, ivec2(0)).z);
        })";
    const Resource image{2, StorageImage, words(5.0F, 6.0F, 7.0F, 8.0F)};
    EXPECT_EQ(compute(source, 5, {counting_texture(1, Texture), image}), (Floats{2, 2, 30, 72, 7}));
}

TEST(PipelineExtensions, ShadowArraysTakeALevel) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    const char* source = R"(#version 450
        #extension GL_EXT_texture_shadow_lod : require
        layout(binding = 0) buffer Results { float results[3]; };
        layout(binding = 1) uniform sampler2DArrayShadow depths;
        void main() {
            vec4 at = vec4(0.25, 0.5, 1, 0.5);
            results = float[](textureLod(depths, at, 0.0), textureLod(depths, at, 1.0),
                              textureLodOffset(depths, at, 0.0, ivec2(1, 0)));
        })";
    const Resource depths{1,
                          CombinedSampler,
                          words(0.0F, 0.0F, 0.25F, 0.75F, 0.0F, 1.0F),
                          {.format = TexelFormat::Depth, .width = 2, .layers = 2, .levels = 2}};
    EXPECT_EQ(compute(source, 3, {depths}), (Floats{0, 1, 1}));
}

TEST(PipelineExtensions, WorkgroupsTakeDerivatives) {
    SHEEN_SKIP_WITHOUT("VK_KHR_compute_shader_derivatives");
    const std::string start = R"(#version 450
        #extension GL_KHR_compute_shader_derivatives : require
        layout(local_size_x = 4, local_size_y = 2) in;
        layout(binding = 0) buffer Results { float results[3]; };
        layout(binding = 1) uniform sampler2D image;
        void main() {
            float index = gl_LocalInvocationIndex;
            float[] found = float[](dFdxFine(index), dFdyFine(index), texture(image, vec2(index / 8.0, 0)).r);
            if (index == 0.0) {
                results = found;
            }
        })";
    // A step down is 4 invocations in quads and 2 in a line: 2 texels, for level 1, and 1 texel, for level 0.
    const Resource image = counting_texture(1, CombinedSampler);
    EXPECT_EQ(compute(start + "layout(derivative_group_quadsKHR) in;", 3, {image}), (Floats{1, 4, 64}));
    EXPECT_EQ(compute(start + "layout(derivative_group_linearKHR) in;", 3, {image}), (Floats{1, 2, 0}));
}

TEST(PipelineExtensions, ADemotedFragmentStillHelps) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    const char* fragment = R"(#version 450
        #extension GL_EXT_demote_to_helper_invocation : require
        layout(location = 0) out vec4 color;
        void main() {
            bool before = helperInvocationEXT();
            if (gl_FragCoord.x < 1.0) {
                demote;
            }
            color = vec4(dFdxFine(float(before)), dFdxFine(helperInvocationEXT() ? 2.0 : 9.0), 1, 1);
        })";
    EXPECT_EQ(top_row(covering_shader, fragment), (Floats{0, 0, 0, 0, 0, 7, 1, 1}));
}

TEST(PipelineExtensions, ATerminatedFragmentWritesNothing) {
    SHEEN_SKIP_WITHOUT("VK_EXT_fragment_shader_interlock");
    const char* fragment = R"(#version 450
        #extension GL_EXT_terminate_invocation : require
        #extension GL_ARB_fragment_shader_interlock : require
        layout(location = 0) out vec4 color;
        layout(binding = 1, rgba32f) coherent uniform image2D image;
        void main() {
            if (gl_FragCoord.x > 1.0) {
                terminateInvocation;
            }
            beginInvocationInterlockARB();
            color = imageLoad(image, ivec2(0));
            endInvocationInterlockARB();
        })";
    const Resource image{1, StorageImage, words(5.0F, 6.0F, 7.0F, 8.0F)};
    EXPECT_EQ(top_row(covering_shader, fragment, {image}), (Floats{5, 6, 7, 8, 0, 0, 0, 0}));
}

TEST(PipelineExtensions, HintsKeepTheirValueAndClocksAgreeWithThemselves) {
    SHEEN_SKIP_WITHOUT("VK_KHR_shader_expect_assume");
    SHEEN_SKIP_WITHOUT("VK_KHR_shader_clock");
    const char* source = R"(#version 450
        #extension GL_EXT_expect_assume : require
        #extension GL_EXT_shader_realtime_clock : require
        #extension GL_ARB_gpu_shader_int64 : require
        layout(binding = 0) buffer Results { float results[3]; };
        void main() {
            assumeEXT(gl_LocalInvocationIndex == 0);
            uvec2 halves = clockRealtime2x32EXT();
            uint64_t earlier = uint64_t(halves.y) << 32 | halves.x;
            results = float[](expectEXT(gl_LocalInvocationIndex + 3, 5u), expectEXT(ivec2(1, 2), ivec2(7)).y,
                              float(earlier != 0 && clockRealtimeEXT() >= earlier));
        })";
    EXPECT_EQ(compute(source, 3), (Floats{3, 2, 1}));
}

}  // namespace
}  // namespace sheen::execution
