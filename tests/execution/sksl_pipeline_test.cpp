// SkSL's pipeline programs, run on Vulkan.

#include <gtest/gtest.h>

#include <array>

#include "harness/linked.h"
#include "harness/pictures.h"

namespace sheen::execution {
namespace {

using Floats = std::vector<float>;

/// The harness gives each stage its own kind.
Program sksl_program() {
    return {.options = {.sksl_kind = SkslKind::Fragment}};
}

constexpr const char* covering_vertex = R"(
    void main() { sk_Position = float4(sk_VertexID == 1 ? 3 : -1, sk_VertexID == 2 ? 3 : -1, 0, 1); })";

Floats shade(const std::string& fragment, const Program& program) {
    return pixel(draw_program({.vertex = covering_vertex, .fragment = fragment}, program), 0, 0);
}

/// Two texels by two, whose reds count from `first` along the rows.
Resource counting_image(ResourceKind kind, float first) {
    Resource image = {.kind = kind, .shape = {.width = 2, .height = 2}};
    for (const float step : {0.0F, 1.0F, 2.0F, 3.0F}) {
        append_words(image.contents, std::array{first + step, 0.0F, 0.0F, 1.0F});
    }
    return image;
}

TEST(SkslPipeline, VertexFeedsFragmentInDeviceCoordinates) {
    Program program = sksl_program();
    program.uniforms = {{"sk_RTAdjust", words(0.5F, -1.0F, 0.5F, -1.0F)}, {"tint", words(8.0F)}};
    // A triangle around the upper left pixel. One corner has a w of 2, and every z would be clipped.
    const Draw job = {.attribute_count = 1,
                      .vertices = words(0.0F, 0.0F, 9.0F, 1.0F, 3.0F, 0.0F, 9.0F, 2.0F, 0.0F, 1.5F, 9.0F, 1.0F),
                      .first_instance = 5};
    const Words picture = draw_program({.vertex = R"(
        uniform float4 sk_RTAdjust;
        in float4 corner;
        out int instance;
        noperspective out float2 place;
        void main() { instance = sk_InstanceID; place = corner.xy / corner.w; sk_Position = corner; })",
                                        .fragment = R"(
        uniform half tint;
        noperspective in float2 place;
        in int instance;
        half4 main(float2 position) {
            return half4(half(instance), tint, half(position.y), distance(place, sk_FragCoord.xy) < 0.01 ? 1 : 0);
        })"},
                                       program, job);
    EXPECT_EQ(pixel(picture, 0, 0), (Floats{5, 8, 0.5F, 1}));
    EXPECT_EQ(pixel(picture, 1, 0), (Floats{0, 0, 0, 0}));
    EXPECT_EQ(pixel(picture, 0, 3), (Floats{0, 0, 0, 0}));
}

TEST(SkslPipeline, SampleMaskLeavesFragmentsOut) {
    const Words picture = draw_program({.vertex = covering_vertex, .fragment = R"(
        void main() {
            sk_FragColor = half4(sk_SampleMaskIn);
            if (sk_FragCoord.y > 2) { sk_SampleMask = 0; }
        })"},
                                       sksl_program());
    EXPECT_EQ(pixel(picture, 0, 1), (Floats{1, 1, 1, 1}));
    EXPECT_EQ(pixel(picture, 0, 2), (Floats{0, 0, 0, 0}));
}

TEST(SkslPipeline, AtomicsCountThroughWorkgroupMemory) {
    Program program = sksl_program();
    program.descriptors = {{"Totals", {{.contents = words(100, 0, 0)}}}, {"Values", {{.contents = Words(8)}}}};
    const auto buffers = dispatch_program(R"(
        layout(local_size_x = 4, local_size_y = 2) in;
        struct Halves { atomicUint sums[2]; };
        layout(binding = 0) buffer Totals { atomicUint total; Halves halves; };
        layout(binding = 1) writeonly buffer Values { uint[] values; };
        workgroup atomicUint sum;
        workgroup uint squares[8];
        void main() {
            uint index = sk_LocalInvocationIndex;
            if (index == 0) { atomicStore(sum, 0); }
            squares[index] = index * index;
            workgroupBarrier();
            atomicAdd(sum, index);
            atomicAdd(halves.sums[sk_GlobalInvocationID.y], sk_LocalInvocationID.x + 1 + index);
            values[index] = squares[7 - index] + sk_NumWorkgroups.x + sk_WorkgroupID.x;
            workgroupBarrier();
            storageBarrier();
            if (index == 7) { atomicAdd(total, atomicLoad(sum)); }
        })",
                                          program);
    EXPECT_EQ(buffers.at("Totals"), (Words{128, 16, 32}));
    EXPECT_EQ(buffers.at("Values"), (Words{50, 37, 26, 17, 10, 5, 2, 1}));
}

TEST(SkslPipeline, TexturesAreReadWrittenAndMeasured) {
    Program program = sksl_program();
    program.descriptors = {
        {"source", {counting_image(ResourceKind::StorageImage, 10)}},
        {"plain", {counting_image(ResourceKind::Texture, 20)}},
        {"target", {{.kind = ResourceKind::StorageImage, .contents = Words(8), .shape = {.width = 2}}}}};
    const auto images = dispatch_program(R"(
        layout(local_size_x = 2) in;
        layout(rgba32f) readonly texture2D source;
        layout(rgba32f) writeonly texture2D target;
        texture2D plain;
        half red(layout(rgba32f) readonly texture2D from, uint2 place) { return textureRead(from, place).r; }
        void main() {
            uint2 place = sk_GlobalInvocationID.xy;
            textureWrite(target, place, half4(red(source, place + uint2(0, 1)), textureRead(plain, place).r,
                                              textureWidth(target) + textureWidth(plain), textureHeight(target)));
        })",
                                         program);
    EXPECT_EQ(read_as<float>(images.at("target")), (Floats{12, 20, 4, 1, 13, 21, 4, 1}));
}

TEST(SkslPipeline, SampleProjectsByTheSizeOfItsCoordinates) {
    Program program = sksl_program();
    program.descriptors = {{"image", {counting_image(ResourceKind::CombinedSampler, 1)}},
                           {"apart", {counting_image(ResourceKind::Texture, 10)}},
                           {"nearest", {{.kind = ResourceKind::Sampler}}}};
    EXPECT_EQ(shade(R"(
        sampler2D image;
        uniform texture2D apart;
        uniform sampler nearest;
        void main() {
            sk_FragColor = half4(sample(image, float3(3, 1, 4)).r, sampleLod(image, float2(0.25, 0.75), 0).r,
                                 sampleGrad(image, float2(0.75), float2(0), float2(0)).r,
                                 sample(makeSampler2D(apart, nearest), float2(0.75, 0.25)).r);
        })",
                    program),
              (Floats{2, 3, 4, 11}));
}

TEST(SkslPipeline, CapsChooseABranchAndTheOtherDisappears) {
    // A call of a function without a body is an error unless its branch is dropped.
    const std::string source = R"(
        half4 never_defined();
        void main() {
            if (sk_Caps.fancy) { sk_FragColor = never_defined(); sk_SecondaryFragColor = half4(1); }
            else { sk_FragColor = half4(sk_Caps.level, sk_Caps.level > 2 ? 7 : 8, 0, 1); }
        })";
    Program program = sksl_program();
    program.options.caps = {{"fancy", "false"}, {"level", "3"}};
    EXPECT_EQ(shade(source, program), (Floats{3, 7, 0, 1}));
    program.options.caps.push_back({"level", "-2"});
    EXPECT_EQ(shade(source, program), (Floats{-2, 8, 0, 1}));
}

TEST(SkslPipeline, ArgsAreConstants) {
    Program program = sksl_program();
    program.options.args = {{"taps", "3"}, {"weight", "-0.25"}, {"opaque", "true"}};
    EXPECT_EQ(shade(R"(
        void main() {
            half weights[sk_Args.taps];
            const half weight = sk_Args.weight;
            for (int tap = 0; tap < sk_Args.taps; ++tap) { weights[tap] = weight * half(tap); }
            sk_FragColor = half4(weights[1], weights[2], 0, sk_Args.opaque);
        })",
                    program),
              (Floats{-0.25F, -0.5F, 0, 1}));
}

TEST(SkslPipeline, ColorSpaceXformIsAMatrix) {
    Program program = sksl_program();
    program.uniforms["xform"] =
        words(0.0F, 1.0F, 0.0F, 0.0F, 2.0F, 0.0F, 0.0F, 0.0F, 0.0F, 0.0F, 1.0F, 0.0F, 0.0F, 0.0F, 5.0F, 1.0F);
    EXPECT_EQ(shade(R"(
        uniform colorSpaceXform xform;
        out half4 sk_FragColor;
        void main() { float4x4 same = xform; sk_FragColor = half4(same * float4(1, 2, 3, 1)); })",
                    program),
              (Floats{4, 1, 8, 1}));
}

TEST(SkslPipeline, DoublesKeepTheirDigits) {
    Program program = sksl_program();
    program.uniforms["large"] = words(1099511627776.0);
    program.descriptors["Results"] = {{.contents = Words(8)}};
    const auto buffers = dispatch_program(R"(
        layout(local_size_x = 1) in;
        uniform double large;
        buffer Results { double results[4]; };
        void main() {
            double2 pair = dvec2(large + 1, 0.5);
            double4x4 twice = double4x4(2);
            results[0] = pair.x - large;
            results[1] = floor(large + pair.y * 3) - sqrt(large * large);
            results[2] = (twice * double4(pair, pair)).z - 2 * large;
            results[3] = double2(-0.1 / 3, 0).x;
        })",
                                          program);
    EXPECT_EQ(read_as<double>(buffers.at("Results")), (std::vector<double>{1, 1, 2, -0.1 / 3}));
}

TEST(SkslPipeline, OlderSamplersTakeGlslFunctions) {
    Program program = sksl_program();
    const Resource layers = {.kind = ResourceKind::CombinedSampler,
                             .contents = words(5.0F, 0.0F, 0.0F, 0.0F, 6.0F, 0.0F, 0.0F, 0.0F),
                             .shape = {.layers = 2}};
    const Resource integers = {
        .kind = ResourceKind::CombinedSampler, .contents = words(100001), .shape = {.format = TexelFormat::R32i}};
    program.descriptors = {{"image", {counting_image(ResourceKind::CombinedSampler, 1)}},
                           {"rectangle", {counting_image(ResourceKind::CombinedSampler, 10)}},
                           {"layers", {layers}},
                           {"integers", {integers}}};
    EXPECT_EQ(shade(R"(
        uniform sampler2D image;
        uniform sampler2DRect rectangle;
        uniform sampler2DArray layers;
        uniform isampler2D integers;
        void main() {
            sk_FragColor = texture(image, float2(0.75));
            sk_FragColor.g = sample(rectangle, float2(0.5, 1.5)).r;
            sk_FragColor.b = sample(layers, float3(0, 0, 1)).r;
            sk_FragColor.a = half(texelFetch(integers, int2(0), 0).r - 100000 + textureSize(image, 0).x);
        })",
                    program),
              (Floats{4, 12, 6, 3}));
}

TEST(SkslPipeline, OlderImagesAreLoadedAndStored) {
    Program program = sksl_program();
    program.descriptors = {
        {"source", {counting_image(ResourceKind::StorageImage, 10)}},
        {"counts", {{.kind = ResourceKind::StorageImage, .contents = words(1, 2), .shape = {TexelFormat::R32i, 2}}}}};
    const auto images = dispatch_program(R"(
        layout(local_size_x = 1) in;
        layout(rgba32f) uniform readonly image2D source;
        layout(r32i) uniform iimage2D counts;
        void main() {
            imageStore(counts, int2(0), int4(imageLoad(source, int2(1)).r));
            imageAtomicAdd(counts, int2(1, 0), imageSize(source).y);
        })",
                                         program);
    EXPECT_EQ(images.at("counts"), (Words{13, 4}));
}

}  // namespace
}  // namespace sheen::execution
