#include <gtest/gtest.h>

#include "harness/program.h"

namespace sheen::execution {
namespace {

using enum ResourceKind;

/// Each float that the program reads from binding 1 is its own offset in words.
Values read_offsets(ResourceKind kind, const std::string& source) {
    return run_program(source, {.resources = {{1, kind, counting_floats(128)}}});
}

constexpr const char* mixed_members = R"( Block {
        float a; vec2 b; vec3 c; float d; float list[2]; mat2 m; Small s[2]; float last;
    };
    void main() { put(a); put(b); put(c); put(d); put(list[one]); put(m); put(s[one].y); put(last); })";

TEST(Layout, Std140) {
    const std::string start = "struct Small { float x, y; }; layout(binding = 1) uniform";
    EXPECT_EQ(read_offsets(UniformBuffer, start + mixed_members),
              (Values{0, 2, 3, 4, 5, 6, 7, 12, 16, 17, 20, 21, 29, 32}));
}

TEST(Layout, Std430) {
    const std::string start = "struct Small { float x, y; }; layout(binding = 1) buffer";
    EXPECT_EQ(read_offsets(StorageBuffer, start + mixed_members),
              (Values{0, 2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 13, 17, 18}));
}

TEST(Layout, RowMajorReachesNestedMatrices) {
    const Values values = read_offsets(StorageBuffer, R"(
        struct Holder { mat2 m[2]; };
        layout(binding = 1, row_major) buffer Block { mat2x3 rows; Holder inherited; layout(column_major) Holder plain; };
        void main() { put(rows); put(rows[one]); put(rows[zero][one]); put(inherited.m[one]); put(plain.m[one]); })");
    EXPECT_EQ(values, (Values{0, 2, 4, 1, 3, 5, 1, 3, 5, 2, 10, 12, 11, 13, 18, 19, 20, 21}));
}

TEST(Layout, OffsetAlignAndRuntimeLength) {
    const Values values = read_offsets(StorageBuffer, R"(
        layout(binding = 1, std430) buffer Block {
            layout(offset = 12) float a; layout(align = 32) float b; float grid[2][3]; vec3 rest[];
        } block;
        void main() { put(block.a); put(block.b); put(block.grid[one][one]); put(block.rest[2]); put(block.rest.length()); })");
    EXPECT_EQ(values, (Values{3, 8, 13, 24, 25, 26, 28}));
}

TEST(Layout, PushConstants) {
    const char* source = R"(
        layout(push_constant) uniform Push { int a; float list[2]; double d; layout(offset = 32) uvec2 u; } push;
        void main() { put(push.a); put(push.list[one]); put(push.d); put(push.u); })";
    EXPECT_EQ(run_program(source, {.push_constants = words(-1, 2.0F, 3.0F, 0, 0.1, 0, 0, 4, 5)}),
              (Values{-1, 3, 0.1, 4, 5}));
}

TEST(Layout, StructsAreCopiedBetweenLayouts) {
    const char* source = R"(#version 450
        struct Inner { float list[2]; };
        struct Outer { Inner inner; mat2 m; };
        layout(binding = 0, row_major) uniform Source { Outer source; };
        layout(binding = 1) buffer Target { Outer direct; Outer passed; float list[2]; float same; };
        void bump(inout Outer value) { value.m[0][1] += 100.0; }
        void main() {
            direct = source;
            Outer local = source;
            passed = local;
            bump(passed);
            list = source.inner.list;
            same = float(direct == source) + 2.0 * float(passed == source);
        })";
    const Inputs inputs{.resources = {{0, UniformBuffer, counting_floats(16)}, {1, StorageBuffer, Words(15)}}};
    EXPECT_EQ(read_as<float>(dispatch(source, {inputs})[1]),
              (std::vector<float>{0, 4, 8, 12, 9, 13, 0, 4, 8, 112, 9, 13, 0, 4, 1}));
}

TEST(Layout, AnyNonzeroWordIsTrue) {
    const char* source = R"(#version 450
        struct Flags { bool list[2]; };
        layout(binding = 0) buffer Block { bvec4 given; bvec4 made; Flags flags; Flags copy; bool same; };
        void flip(inout bool value) { value = !value; }
        void main() {
            made.wx = not(given.xy);
            made[1] = given.y && given.z;
            flip(made.z);
            Flags local = flags;
            flip(local.list[0]);
            flip(local.list[1]);
            copy = local;
            same = given.y == given.z;
        })";
    const Inputs inputs{.resources = {{.contents = words(0, 2, 4, 0, 9, 9, 9, 9, 8, 0, 9, 9, 9)}}};
    EXPECT_EQ(dispatch(source, {inputs})[0], words(0, 2, 4, 0, 0, 1, 0, 1, 8, 0, 0, 1, 1));
}

TEST(Layout, ArraysOfBlocks) {
    const char* source = R"(
        layout(binding = 1) buffer Block { int first; int rest[]; } blocks[2];
        void main() { put(blocks[0].first); put(blocks[1].rest[one]); put(blocks[1].rest.length()); })";
    const Inputs inputs{.resources = {{1, StorageBuffer, words(1, 2)}, {1, StorageBuffer, words(3, 4, 5, 6)}}};
    EXPECT_EQ(run_program(source, inputs), (Values{1, 5, 3}));
}

TEST(Invocations, KnowWhereTheyAre) {
    const char* source = R"(#version 310 es
        layout(local_size_x = 2, local_size_y = 3) in;
        layout(binding = 0) buffer Result { uvec4 cells[]; };
        void main() {
            uint width = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
            cells[gl_GlobalInvocationID.y * width + gl_GlobalInvocationID.x] =
                uvec4(gl_WorkGroupID.xy, gl_LocalInvocationID.y, gl_LocalInvocationIndex);
        })";
    Words expected;
    for (uint32_t y = 0; y < 6; ++y) {
        for (uint32_t x = 0; x < 8; ++x) {
            expected.insert(expected.end(), {x / 2, y / 3, y % 3, y % 3 * 2 + x % 2});
        }
    }
    EXPECT_EQ(dispatch(source, {{.resources = {{.contents = Words(expected.size())}}}, {4, 2, 1}})[0], expected);
}

TEST(Invocations, ShareMemoryAcrossBarriers) {
    const char* source = R"(#version 450
        layout(local_size_x = 64) in;
        layout(binding = 0) buffer Result { uint sums[]; };
        shared uint partial[64];
        void main() {
            uint self = gl_LocalInvocationIndex;
            partial[self] = self * self;
            for (uint reach = 1u; reach < 64u; reach *= 2u) {
                barrier();
                uint earlier = self >= reach ? partial[self - reach] : 0u;
                barrier();
                partial[self] += earlier;
            }
            memoryBarrierShared();
            barrier();
            sums[63u - self] = partial[63u - self];
        })";
    Words expected;
    for (uint32_t last = 0; last < 64; ++last) {
        expected.push_back(last * (last + 1) * (2 * last + 1) / 6);
    }
    EXPECT_EQ(dispatch(source, {{.resources = {{.contents = Words(64)}}}})[0], expected);
}

TEST(Invocations, SwizzledStoresLeaveTheNeighboursAlone) {
    const char* source = R"(#version 450
        layout(local_size_x = 2) in;
        layout(binding = 0) buffer Result { ivec4 v; };
        void main() {
            int self = int(gl_LocalInvocationIndex);
            v.wxzy.xy[self] = 10 + self;
            if (self == 0) v.y++; else v.z--;
        })";
    EXPECT_EQ(dispatch(source, {{.resources = {{.contents = words(1, 2, 7, 4)}}}})[0], words(11, 3, 6, 10));
}

TEST(Atomics, LoseNoUpdate) {
    const char* source = R"(#version 450
        layout(local_size_x = 16) in;
        layout(binding = 0) buffer Result { int sum, least, most; uint unsigned_least, unsigned_most; uvec2 bits; uint odd; };
        shared int local_sum;
        void main() {
            int self = int(gl_GlobalInvocationID.x);
            local_sum = 0;
            barrier();
            atomicAdd(local_sum, self);
            barrier();
            if (gl_LocalInvocationIndex == 0u) atomicAdd(sum, local_sum);
            atomicMin(least, self - 5);
            atomicMax(most, self - 5);
            atomicMin(unsigned_least, self - 5);
            atomicMax(unsigned_most, self - 5);
            atomicOr(bits.x, 1u << self / 2);
            atomicAnd(bits[1], ~(1u << self / 4));
            atomicXor(odd, 1u << self / 3);
        })";
    const Inputs inputs{.resources = {{.contents = words(0, 0, 0, 9, 9, 0, 0, 0xFFF, 0)}}};
    const Words expected = words(31 * 32 / 2, -5, 26, 0, UINT32_MAX, 0, 0xFFFF, 0xF00, 0x3FF);
    EXPECT_EQ(dispatch(source, {inputs, {2, 1, 1}})[0], expected);
}

TEST(Atomics, GiveTheEarlierValue) {
    const Values values = run_program(R"(
        shared int cell;
        void main() {
            cell = one;
            put(atomicExchange(cell, 5));
            put(atomicCompSwap(cell, 4, 6));
            put(atomicCompSwap(cell, 5, 7));
            put(atomicAdd(cell, -2));
            put(cell);
        })");
    EXPECT_EQ(values, (Values{1, 5, 5, 7, 5}));
}

TEST(Textures, LookupsTakeTheirOperands) {
    const char* source = R"(
        layout(binding = 1) uniform sampler2D image;
        void main() {
            vec2 at = vec2(1.5, 2.5) / 4.0;
            put(textureLod(image, at, 0.0));
            put(textureLod(image, at, 1.0).r);
            put(textureLodOffset(image, at, 0.0, ivec2(2, -1)).r);
            put(textureProjLod(image, vec3(at, 1) * 2.0, 0.0).r);
            put(textureProjLod(image, vec4(at * 2.0, 99, 2), 0.0).r);
            put(textureGrad(image, at, vec2(0.5, 0), vec2(0, 0.5)).r);
            put(textureProjGradOffset(image, vec3(at, 1) * 4.0, vec2(0), vec2(0), ivec2(1, 0)).r);
            put(texelFetch(image, ivec2(1, 0), one).g);
            put(texelFetchOffset(image, ivec2(1, 0), 0, ivec2(0, 3)).r);
            put(ivec3(textureSize(image, one), textureQueryLevels(image)));
        })";
    EXPECT_EQ(run_program(source, {.resources = {counting_texture(1, CombinedSampler)}}),
              (Values{36, 37, 38, 39, 72, 28, 36, 36, 72, 40, 69, 52, 2, 2, 2}));
}

TEST(Textures, Gathers) {
    const char* source = R"(
        layout(binding = 1) uniform sampler2D image;
        void main() {
            put(textureGather(image, vec2(0.25)));
            put(textureGatherOffset(image, vec2(0.25), ivec2(one, 0), 2));
            put(textureGatherOffsets(image, vec2(0.25), ivec2[](ivec2(0), ivec2(1, 0), ivec2(0, 2), ivec2(2)), 1));
        })";
    EXPECT_EQ(run_program(source, {.resources = {counting_texture(1, CombinedSampler)}}),
              (Values{16, 20, 4, 0, 22, 26, 10, 6, 1, 5, 33, 41}));
}

TEST(Textures, SeparateSamplersPassThroughFunctions) {
    const char* source = R"(
        layout(binding = 1) uniform texture2D image;
        layout(binding = 2) uniform sampler samplers[2];
        float red(texture2D t, sampler s) { return textureLod(sampler2D(t, s), vec2(0.1875, 0.125), 0.0).r; }
        float second(sampler all[2]) { return red(image, all[1]); }
        void main() { put(red(image, samplers[0])); put(second(samplers)); })";
    const Inputs inputs{.resources = {counting_texture(1, Texture),
                                      {2, Sampler},
                                      {.binding = 2, .kind = Sampler, .is_filtered = true}}};
    EXPECT_EQ(run_program(source, inputs), (Values{0, 1}));
}

TEST(Textures, LayersIntegersAndShadows) {
    const char* source = R"(
        layout(binding = 1) uniform isampler2DArray layers;
        layout(binding = 2) uniform sampler2DShadow shadow;
        void main() {
            put(textureLod(layers, vec3(0.75, 0.5, 1), 0.0).r);
            put(textureSize(layers, 0));
            put(textureLod(shadow, vec3(0.25, 0.5, 0.5), 0.0));
            put(textureProjLod(shadow, vec4(0.75, 0.5, 0.5, 1) * 4.0, 0.0));
            put(textureGather(shadow, vec2(0.5), 0.5));
        })";
    const Inputs inputs{
        .resources = {
            {1, CombinedSampler, words(-1, -2, -3, -4, -5, -6), {.format = TexelFormat::R32i, .width = 2, .layers = 3}},
            {2, CombinedSampler, words(0.25F, 0.75F), {.format = TexelFormat::Depth, .width = 2}},
        }};
    EXPECT_EQ(run_program(source, inputs), (Values{-4, 2, 1, 3, 0, 1, 0, 1, 1, 0}));
}

TEST(Images, LoadsStoresAndAtomics) {
    const char* source = R"(#version 450
        layout(local_size_x = 2) in;
        layout(binding = 0, rgba32f) uniform image2D colors;
        layout(binding = 1, r32i) uniform iimage2D counts;
        void main() {
            ivec2 self = ivec2(gl_LocalInvocationID.xy);
            imageStore(colors, self, imageLoad(colors, self).wzyx + vec4(imageSize(colors), 0, 0));
            imageAtomicAdd(counts, ivec2(0, 0), 5 + self.x);
            imageAtomicMin(counts, ivec2(0, 1), -self.x);
            imageAtomicCompSwap(counts, ivec2(0, 2), 3 + 4 * self.x, 50 + self.x);
        })";
    const Inputs inputs{.resources = {
                            {0, StorageImage, counting_floats(8), {.width = 2}},
                            {1, StorageImage, words(1, 2, 7), {.format = TexelFormat::R32i, .height = 3}},
                        }};
    const std::vector<Words> results = dispatch(source, {inputs});
    EXPECT_EQ(read_as<float>(results[0]), (std::vector<float>{5, 3, 1, 0, 9, 7, 5, 4}));
    EXPECT_EQ(results[1], words(12, -1, 51));
}

}  // namespace
}  // namespace sheen::execution
