#include <gtest/gtest.h>

#include <numeric>
#include <string>

#include "harness/jobs.h"

namespace sheen::execution {
namespace {

constexpr const char* with_references = R"(#version 460
    #extension GL_EXT_buffer_reference2 : require
    #extension GL_EXT_buffer_reference_uvec2 : require
    #extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
)";

Words counting(size_t count) {
    Words all(count);
    std::iota(all.begin(), all.end(), 0U);
    return all;
}

/// Each word of the first buffer starts as its own index. Returns the second, which starts as zeros.
Words run_on_addresses(const std::string& source, size_t result_count) {
    const Inputs inputs = {
        .resources = {{.binding = 0, .contents = counting(64)}, {.binding = 1, .contents = Words(result_count)}},
        .pushes_addresses = true};
    // An address that the shader stores differs from run to run, so only one variant can be compared.
    return dispatch_module(compile("test.comp", with_references + source), {inputs})[1];
}

TEST(References, LinkedList) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    const Words result = run_on_addresses(R"(
        layout(buffer_reference) buffer Node;
        struct Link { Node node; bool is_set; };
        layout(buffer_reference, buffer_reference_align = 8) buffer Node { Link next; uint value; };
        layout(buffer_reference) buffer Results { uint words[]; };
        layout(push_constant) uniform Roots { Node nodes; Results results; };
        void advance(inout Node node) { node = node.next.node; }
        void main() {
            nodes.next = Link(nodes + 3, true);
            nodes[3].next = Link(nodes[1], true);
            nodes[1].next.is_set = false;
            uint count = 0;
            for (Node at = nodes; ; advance(at)) {
                results.words[count++] = at.value;
                Link link = at.next;
                if (!link.is_set) { break; }
            }
            results.words[3] = nodes.next.node.next.node.value;
        })",
                                          4);
    // A node has 24 bytes, and its value is its fifth word.
    EXPECT_EQ(result, (Words{4, 22, 10, 10}));
}

TEST(References, ArithmeticAndConversions) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    const Words result = run_on_addresses(R"(
        layout(buffer_reference, buffer_reference_align = 16) buffer Padded { uint first, second; };
        layout(buffer_reference, buffer_reference_align = 4) buffer Word { uint value; };
        layout(push_constant) uniform Roots { Padded start; Word results; };
        void main() {
            Padded at = start;
            int back = -2;
            at += 5u;
            results[0].value = at.second;
            results[1].value = (back + at).first;
            at -= back;
            results[2].value = at.first;
            results[3].value = uint(start - at);
            results[4].value = Word(at)[2].value;
            results[5].value = Word(uint64_t(start) + 12).value;
            uvec2 halves = uvec2(start);
            uint carry;
            halves.x = uaddCarry(halves.x, 36u, carry);
            results[6].value = Word(halves + uvec2(0, carry)).value;
            results[7].value = (back < 0 ? at : start).second;
            results[8].value = uint(uint64_t(Padded(uint64_t(0)) + 1));
        })",
                                          9);
    EXPECT_EQ(result, (Words{21, 12, 28, static_cast<uint32_t>(-7), 30, 3, 9, 29, 16}));
}

TEST(References, SwizzlesAtomicsAndNull) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    const Words result = run_on_addresses(R"(
        layout(local_size_x = 8) in;
        layout(buffer_reference) buffer Data { uvec4 vector; uint total; uint nulls; };
        layout(push_constant) uniform Roots { Data source; Data results; Data null; };
        void main() {
            atomicAdd(results.total, gl_LocalInvocationIndex);
            if (gl_LocalInvocationIndex == 0) {
                results.vector.wy = source.vector.zw;
                Data missing = null;
                results.nulls = uint(uint64_t(missing) == 0) + uint(uint64_t(source) == 0);
            }
        })",
                                          6);
    EXPECT_EQ(result, (Words{0, 3, 0, 2, 28, 1}));
}

TEST(ScalarLayout, PacksToComponents) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    const Inputs inputs = {
        .resources = {{.binding = 0, .contents = counting(32)}, {.binding = 1, .contents = Words(4)}}};
    const std::vector<Words> buffers = dispatch(R"(#version 460
        #extension GL_EXT_scalar_block_layout : require
        struct Vertex { uvec3 position; uvec2 uv; };
        layout(binding = 0, scalar) buffer Source { uint first; uvec3 list[2]; Vertex vertices[2]; uvec4 last; };
        layout(binding = 1) buffer Results { uvec4 result; };
        void main() { result = uvec4(list[1].x, vertices[0].uv.x, vertices[1].position.y, last.w); })",
                                                {inputs});
    EXPECT_EQ(buffers[1], (Words{4, 10, 13, 20}));
}

TEST(Descriptors, NonUniformIndexIntoRuntimeArrays) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    Inputs inputs = {.resources = {{.binding = 0, .contents = Words(4)}}};
    for (uint32_t index = 0; index < 4; ++index) {
        inputs.resources.push_back({.binding = 1, .contents = {10 * (index + 1)}});
    }
    for (uint32_t index = 0; index < 4; ++index) {
        inputs.resources.push_back({2, ResourceKind::CombinedSampler, {index + 1}, {TexelFormat::R32ui}});
    }
    const std::vector<Words> buffers = dispatch(R"(#version 460
        #extension GL_EXT_nonuniform_qualifier : require
        layout(local_size_x = 4) in;
        layout(binding = 0) buffer Results { uint results[]; };
        layout(binding = 1) buffer Source { uint value; } sources[];
        layout(binding = 2) uniform usampler2D textures[];
        void main() {
            nonuniformEXT uint own = gl_LocalInvocationIndex;
            results[own] = sources[3 - own].value + texelFetch(textures[nonuniformEXT(gl_LocalInvocationIndex)], ivec2(0), 0).x;
        })",
                                                {inputs});
    EXPECT_EQ(buffers[0], (Words{41, 32, 23, 14}));
}

TEST(SharedMemory, BlocksAlias) {
    SHEEN_SKIP_WITHOUT("VK_KHR_workgroup_memory_explicit_layout");
    const Inputs inputs = {.resources = {{.contents = Words(2)}}, .needs_vulkan13 = true};
    const std::vector<Words> buffers = dispatch(R"(#version 460
        #extension GL_EXT_shared_memory_block : require
        layout(local_size_x = 8) in;
        shared Words { uint words[8]; };
        shared Vectors { uint first; uvec4 second; } vectors;
        layout(binding = 0) buffer Results { uvec2 result; };
        void main() {
            words[gl_LocalInvocationIndex] = 100 + gl_LocalInvocationIndex;
            barrier();
            if (gl_LocalInvocationIndex == 0) { result = uvec2(vectors.first, vectors.second.z); }
        })",
                                                {inputs});
    EXPECT_EQ(buffers[0], (Words{100, 106}));
}

TEST(SharedMemory, NullInitializers) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    const Inputs inputs = {.resources = {{.contents = Words(3)}}, .needs_vulkan13 = true};
    const std::vector<Words> buffers = dispatch(R"(#version 460
        #extension GL_EXT_null_initializer : require
        layout(local_size_x = 8) in;
        struct Tally { uint counts[2]; };
        shared Tally tally = {};
        layout(binding = 0) buffer Results { uvec3 result; };
        void main() {
            atomicAdd(tally.counts[gl_LocalInvocationIndex % 2], gl_LocalInvocationIndex);
            barrier();
            uint sum = 0;
            for (uint turn = 0; turn < 3; ++turn) {
                Tally fresh = {};
                sum += ++fresh.counts[1];
            }
            if (gl_LocalInvocationIndex == 0) { result = uvec3(tally.counts[0], tally.counts[1], sum); }
        })",
                                                {inputs});
    EXPECT_EQ(buffers[0], (Words{12, 16, 3}));
}

}  // namespace
}  // namespace sheen::execution
