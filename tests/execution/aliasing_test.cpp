// Two names for one piece of memory, where an optimiser could take them for two. Each job also runs with -O.

#include <gtest/gtest.h>

#include "harness/program.h"

namespace sheen::execution {
namespace {

TEST(Aliasing, TwoBindingsOfOneBuffer) {
    const Inputs inputs = {
        .resources = {{.binding = 1, .contents = words(1, 2)}, {.binding = 2, .repeats_previous = true}}};
    const Values values = run_program(R"(
        layout(binding = 1) readonly buffer Source { int first, second; };
        layout(binding = 2) buffer Target { int words[]; };
        void main() {
            int before = second;
            words[1] = 7;
            int after = second;
            put(ivec2(before, after));
        })",
                                      inputs);
    EXPECT_EQ(values, (Values{2, 7}));
}

TEST(Aliasing, TwoElementsOfAnArrayOfBuffers) {
    const Inputs inputs = {
        .resources = {{.binding = 1, .contents = words(1)}, {.binding = 1, .repeats_previous = true}}};
    const Values values = run_program(R"(
        layout(binding = 1) buffer Block { int word; } blocks[2];
        void main() {
            int before = blocks[0].word;
            blocks[1].word = 7;
            int after = blocks[0].word;
            put(ivec2(before, after));
        })",
                                      inputs);
    EXPECT_EQ(values, (Values{1, 7}));
}

TEST(Aliasing, AddressesAndDescriptors) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    const Inputs inputs = {.resources = {{.binding = 0, .contents = words(1, 2)}, {.binding = 1, .contents = Words(4)}},
                           .needs_vulkan13 = true,
                           .pushes_addresses = true};
    const Words seen = dispatch(R"(#version 460
        #extension GL_EXT_buffer_reference2 : require
        layout(buffer_reference, buffer_reference_align = 4) buffer Word { uint value; };
        layout(push_constant) uniform Roots { Word start; };
        layout(binding = 0) buffer Block { uint first, second; };
        layout(binding = 1) buffer Results { uvec4 seen; };
        void main() {
            Word next = start + 1;
            uint a = next.value;
            start[first].value = 7;
            uint b = next.value;
            uint c = second;
            next.value = 8;
            seen = uvec4(a, b, c, second);
        })",
                                {inputs})[1];
    EXPECT_EQ(seen, (Words{2, 7, 7, 8}));
}

TEST(Aliasing, SharedBlocks) {
    SHEEN_SKIP_WITHOUT("VK_KHR_workgroup_memory_explicit_layout");
    const Inputs inputs = {.resources = {{.contents = Words(1)}}, .needs_vulkan13 = true};
    const Words seen = dispatch(R"(#version 460
        #extension GL_EXT_shared_memory_block : require
        shared Pair { uint first, second; };
        shared List { uint words[2]; };
        layout(binding = 0) buffer Results { uint seen; };
        void main() {
            second = 1;
            words[1] = 2;
            seen = second;
        })",
                                {inputs})[0];
    EXPECT_EQ(seen, (Words{2}));
}

TEST(Aliasing, ImageStoresAndAtomics) {
    const Inputs inputs = {.resources = {{.binding = 1,
                                          .kind = ResourceKind::StorageImage,
                                          .contents = words(1),
                                          .shape = {.format = TexelFormat::R32i}}}};
    const Values values = run_program(R"(
        layout(binding = 1, r32i) uniform iimage2D image;
        void main() {
            int first = imageLoad(image, ivec2(0)).x;
            imageStore(image, ivec2(zero), ivec4(5));
            int second = imageLoad(image, ivec2(0)).x;
            imageAtomicAdd(image, ivec2(0), 2);
            put(ivec3(first, second, imageLoad(image, ivec2(0)).x));
        })",
                                      inputs);
    EXPECT_EQ(values, (Values{1, 5, 7}));
}

TEST(Aliasing, IndicesThatAreEqualOnlyAtRunTime) {
    const Values values = run_program(R"(
        struct Pair { int x, y; };
        void main() {
            int i = one, j = zero + 1;
            Pair pairs[3];
            pairs[i].x = 1;
            pairs[i].y = 2;
            pairs[j].x = 3;
            pairs[i].y += 10;
            int a = pairs[i].x;
            pairs[1].x = 4;
            int b = pairs[i].x;
            pairs[j] = Pair(5, pairs[1].y);
            put(ivec4(a, b, pairs[1].x, pairs[i].y));
        })");
    EXPECT_EQ(values, (Values{3, 4, 5, 12}));
}

TEST(Aliasing, StoresThatTheNextRoundReads) {
    const Values values = run_program(R"(
        void main() {
            int i = one;
            int cells[2];
            cells[i] = 1;
            for (int round = 0; round < 3 * one; ++round) {
                put(cells[i]);
                cells[i] = 10 + round;
                if (round == 0) { continue; }
                cells[i] = 20 + round;
            }
        })");
    EXPECT_EQ(values, (Values{1, 10, 21}));
}

TEST(Aliasing, ArgumentsAreCopies) {
    const Values values = run_program(R"(
        int cells[2];
        void change(inout int cell) { cell += 1; cells[one] = 50; put(cell); }
        void both(inout int a[2], int b[2]) { a[one] = 9; put(b[one]); }
        void main() {
            cells[one] = 1;
            change(cells[one]);
            put(cells[one]);
            both(cells, cells);
            put(cells[one]);
        })");
    EXPECT_EQ(values, (Values{2, 2, 2, 9}));
}

TEST(Aliasing, OtherInvocationsWriteBetweenBarriers) {
    const Words seen = dispatch(R"(#version 460
        layout(local_size_x = 32) in;
        shared uint word;
        layout(binding = 0) buffer Results { uint seen[2]; };
        void meet() { barrier(); }
        void main() {
            if (gl_LocalInvocationIndex == 30) { word = 1; }
            meet();
            uint before = word;
            meet();
            atomicAdd(word, 1u);
            meet();
            if (gl_LocalInvocationIndex == 0) { seen = uint[](before, word); }
        })",
                                {{.resources = {{.contents = Words(2)}}}})[0];
    EXPECT_EQ(seen, (Words{1, 33}));
}

}  // namespace
}  // namespace sheen::execution
