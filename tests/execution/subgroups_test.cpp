#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <vector>

#include "harness/jobs.h"

namespace sheen::execution {
namespace {

constexpr uint32_t invocations = 64;

/// What an expression must give in one lane of a subgroup of `size`. Each lane's `x` is its number plus one.
struct LaneCase {
    const char* expression;
    uint32_t (*expected)(uint32_t lane, uint32_t size);
};

std::string requiring(const std::vector<std::string>& extensions) {
    std::string text = "#version 450\n";
    for (const std::string& extension : extensions) {
        text += "#extension GL_" + extension + " : require\n";
    }
    return text + "layout(local_size_x = 64) in;\n";
}

std::vector<Words> run(const std::string& source, const std::vector<Resource>& resources) {
    return dispatch(source, {.inputs = {.resources = resources, .needs_vulkan13 = true}});
}

void check_lanes(const std::vector<std::string>& extensions, const std::vector<LaneCase>& cases) {
    std::string source = requiring(extensions) + R"(
        layout(binding = 0) buffer Results { uint size; uint results[][64]; };
        void main() {
            size = gl_SubgroupSize;
            uint lane = gl_SubgroupInvocationID, x = lane + 1, at = gl_SubgroupID * gl_SubgroupSize + lane;
    )";
    for (size_t index = 0; index < cases.size(); ++index) {
        source += "results[" + std::to_string(index) + "][at] = uint(" + cases[index].expression + ");\n";
    }
    const Words results = run(source + "}", {{.contents = Words(1 + cases.size() * invocations)}})[0];
    const uint32_t size = results[0];
    ASSERT_TRUE(size >= 4 && size <= 16) << size;
    for (size_t index = 0; index < cases.size(); ++index) {
        for (uint32_t at = 0; at < invocations; ++at) {
            ASSERT_EQ(results[1 + index * invocations + at], cases[index].expected(at % size, size))
                << cases[index].expression << " in invocation " << at;
        }
    }
}

// NOLINTBEGIN(bugprone-macro-parentheses): `value` is a whole expression.
#define LANES(expression, value)                                                         \
    LaneCase {                                                                           \
        expression, []([[maybe_unused]] uint32_t lane, [[maybe_unused]] uint32_t size) { \
            return static_cast<uint32_t>(value);                                         \
        }                                                                                \
    }
// NOLINTEND(bugprone-macro-parentheses)

TEST(Subgroups, ReductionsAndScans) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    check_lanes({"KHR_shader_subgroup_arithmetic", "KHR_shader_subgroup_clustered"},
                {
                    LANES("subgroupAdd(x)", size * (size + 1) / 2),
                    LANES("subgroupAdd(1)", size),
                    LANES("subgroupInclusiveAdd(float(x))", (lane + 1) * (lane + 2) / 2),
                    LANES("subgroupExclusiveAdd(uvec2(0, x)).y", lane * (lane + 1) / 2),
                    LANES("subgroupExclusiveMul(2)", 1U << lane),
                    LANES("subgroupMin(int(lane) - 2)", -2),
                    LANES("subgroupMin(lane - 2)", 0),
                    LANES("subgroupInclusiveMax(double(x))", lane + 1),
                    LANES("subgroupInclusiveOr(1u << lane)", (2U << lane) - 1),
                    LANES("subgroupInclusiveXor(true)", lane % 2 == 0),
                    LANES("subgroupInclusiveAnd(lane != 2)", lane < 2),
                    LANES("subgroupClusteredAdd(x, 2)", lane / 2 * 4 + 3),
                    LANES("lane % 2 == 1 ? subgroupAdd(1) : 0", lane % 2 * size / 2),
                });
}

TEST(Subgroups, VotesAndBallots) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    check_lanes({"KHR_shader_subgroup_vote", "KHR_shader_subgroup_ballot"},
                {
                    LANES("subgroupElect()", lane == 0),
                    LANES("gl_NumSubgroups", invocations / size),
                    LANES("subgroupAll(lane != 1)", false),
                    LANES("subgroupAny(lane == 1)", true),
                    LANES("subgroupAllEqual(uvec2(0, x))", false),
                    LANES("lane != 0 && subgroupAll(lane != 0)", lane != 0),
                    LANES("subgroupBroadcast(x, 2)", 3),
                    LANES("subgroupBroadcastFirst(x)", 1),
                    LANES("subgroupBallot(lane == 1 || lane == 3).x", 10),
                    LANES("subgroupInverseBallot(uvec4(4, 0, 0, 0))", lane == 2),
                    LANES("subgroupBallotBitExtract(uvec4(2, 0, 0, 0), lane)", lane == 1),
                    LANES("subgroupBallotBitCount(subgroupBallot(true))", size),
                    LANES("subgroupBallotInclusiveBitCount(subgroupBallot(true))", lane + 1),
                    LANES("subgroupBallotExclusiveBitCount(subgroupBallot(true))", lane),
                    LANES("subgroupBallotFindLSB(uvec4(6, 0, 0, 0))", 1),
                    LANES("subgroupBallotFindMSB(uvec4(6, 0, 0, 0))", 2),
                    LANES("gl_SubgroupEqMask.x", 1U << lane),
                    LANES("gl_SubgroupLeMask.x", (2U << lane) - 1),
                    LANES("gl_SubgroupGeMask.x", (1U << size) - (1U << lane)),
                    LANES("gl_SubgroupGtMask.x", (1U << size) - (2U << lane)),
                });
}

TEST(Subgroups, ShufflesRotationsAndQuads) {
    SHEEN_SKIP_WITHOUT("VK_KHR_shader_quad_control");
    check_lanes({"KHR_shader_subgroup_shuffle", "KHR_shader_subgroup_shuffle_relative", "KHR_shader_subgroup_rotate",
                 "KHR_shader_subgroup_quad", "KHR_shader_subgroup_vote", "EXT_shader_quad_control"},
                {
                    LANES("subgroupShuffle(x, gl_SubgroupSize - x)", size - lane),
                    LANES("subgroupShuffleXor(lane, 3)", lane ^ 3U),
                    LANES("mix(subgroupShuffleUp(x, 1), 0u, lane == 0)", lane),
                    LANES("mix(subgroupShuffleDown(x, 1), x + 1, x == gl_SubgroupSize)", lane + 2),
                    LANES("subgroupRotate(lane, 3)", (lane + 3) % size),
                    LANES("subgroupClusteredRotate(lane, 1, 4)", lane / 4 * 4 + (lane + 1) % 4),
                    LANES("subgroupQuadBroadcast(lane, 1)", lane / 4 * 4 + 1),
                    LANES("subgroupQuadSwapHorizontal(lane)", lane ^ 1U),
                    LANES("subgroupQuadSwapVertical(lane)", lane ^ 2U),
                    LANES("subgroupQuadSwapDiagonal(lane)", lane ^ 3U),
                    LANES("subgroupQuadAny(lane == 1)", lane < 4),
                    LANES("subgroupQuadAll(lane != 1)", lane >= 4),
                });
}

TEST(Subgroups, ExtendedTypesAndTheOlderBallot) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    check_lanes({"KHR_shader_subgroup_arithmetic", "EXT_shader_subgroup_extended_types_int8",
                 "EXT_shader_subgroup_extended_types_int64", "EXT_shader_subgroup_extended_types_float16",
                 "ARB_shader_ballot", "ARB_shader_group_vote"},
                {
                    LANES("subgroupAdd(uint8_t(200))", size * 200 % 256),
                    LANES("subgroupAdd(uint64_t(1) << 31) >> 32", size / 2),
                    LANES("subgroupMax(float16_t(x))", size),
                    LANES("gl_SubGroupLtMaskARB", (1U << lane) - 1),
                    LANES("gl_SubGroupInvocationARB + gl_SubGroupSizeARB", lane + size),
                    LANES("ballotARB(lane == 2)", 4),
                    LANES("readInvocationARB(uvec2(0, x), 3).y", 4),
                    LANES("readFirstInvocationARB(float(x))", 1),
                    LANES("anyInvocationARB(lane == 1) && !allInvocationsARB(lane == 1)", true),
                });
}

TEST(Atomics, OnLongIntegersAndFloats) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    const std::string source =
        requiring({"ARB_gpu_shader_int64", "EXT_shader_atomic_int64", "EXT_shader_atomic_float"}) + R"(
        layout(binding = 0) buffer Data { uint64_t sum; int64_t least; uint64_t most; float total; };
        void main() {
            int64_t id = int(gl_LocalInvocationIndex);
            atomicAdd(sum, 1ul << 31);
            atomicMin(least, (3 - id) << 32);
            atomicMax(most, uint64_t(3 - id));
            atomicAdd(total, 0.25);
        })";
    EXPECT_EQ(run(source, {{.contents = Words(7)}})[0],
              words(uint64_t{64} << 31U, -(int64_t{60} << 32U), UINT64_MAX, 16.0F));
}

TEST(Atomics, ScopesAndBarriersUnderTheVulkanMemoryModel) {
    SHEEN_SKIP_WITHOUT_NEW_DRIVER();
    const std::string source = requiring({"KHR_memory_scope_semantics"}) + R"(
        #pragma use_vulkan_memory_model
        layout(binding = 0) workgroupcoherent buffer Data { uint total; uint swapped; uvec2 pair; uint reversed[64]; };
        layout(binding = 1, r32ui) devicecoherent uniform uimage2D counter;
        shared uint count, ids[64];
        void main() {
            uint id = gl_LocalInvocationIndex;
            atomicStore(count, 0, gl_ScopeWorkgroup, 0, 0);
            ids[id] = id;
            controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
            reversed[id] = ids[63 - id];
            atomicAdd(count, id, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsRelease);
            imageAtomicAdd(counter, ivec2(0), 2, gl_ScopeDevice, 0, 0);
            controlBarrier(gl_ScopeWorkgroup, gl_ScopeDevice, gl_StorageSemanticsShared | gl_StorageSemanticsImage, gl_SemanticsAcquireRelease);
            if (id == 0) {
                total = atomicLoad(count, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquire);
                atomicCompSwap(swapped, 0, 7, gl_ScopeQueueFamily, 0, 0, 0, 0);
                pair.yx = uvec2(imageAtomicLoad(counter, ivec2(0), gl_ScopeDevice, 0, 0), 5);
            }
        })";
    Words expected = {63 * 64 / 2, 7, 5, 128};
    for (uint32_t id = 0; id < invocations; ++id) {
        expected.push_back(63 - id);
    }
    const Resource counter = {1, ResourceKind::StorageImage, {0}, {TexelFormat::R32ui}};
    EXPECT_EQ(run(source, {{.contents = Words(expected.size())}, counter})[0], expected);
}

}  // namespace
}  // namespace sheen::execution
