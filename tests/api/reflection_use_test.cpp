// What reflection says that the code does.

#include "reflecting.h"

namespace sheen::test {
namespace {

using namespace reflection;

/// Two storage buffers of two members each, at bindings 0 and 1.
const std::string two_buffers = R"(
    OpDecorate %first Binding 0
    OpDecorate %second Binding 1
    OpMemberDecorate %Pair 1 Offset 4
    %Pair = OpTypeStruct %uint %uint
    %to_pair = OpTypePointer StorageBuffer %Pair
    %to_uint = OpTypePointer StorageBuffer %uint
    %first = OpVariable %to_pair StorageBuffer
    %second = OpVariable %to_pair StorageBuffer
)";

TEST(Use, OfEachResourceAndMember) {
    const Module module = reflect(compile("a.comp", R"(
        struct Part { float a; float b; };
        layout(binding = 0) buffer Data { Part whole; Part parts[2]; uint counter; float idle; float rest[]; } data[2];
        layout(binding = 1, r32f) uniform image2D target;
        layout(binding = 2, r32ui) uniform uimage2D counts;
        layout(binding = 3) uniform sampler2D source;
        layout(binding = 4) uniform sampler2D sized;
        layout(binding = 5) uniform sampler2D unreached;
        vec4 fetch(sampler2D from) { return texelFetch(from, textureSize(sized, 0), 0); }
        vec4 never_called() { return fetch(unreached); }
        void main() {
            Part copy = data[0].whole;
            data[1].parts[1].b = copy.a;
            atomicAdd(data[0].counter, uint(data[0].rest.length()));
            imageStore(target, ivec2(0), fetch(source));
            imageAtomicAdd(counts, ivec2(0), 1u);
        }
    )"));
    std::vector<Access> accesses;
    for (const DescriptorBinding& binding : module.descriptor_bindings) {
        accesses.push_back(binding.access);
    }
    EXPECT_EQ(accesses, std::vector({read_and_written, only_written, read_and_written, only_read, measured, unused}));
    EXPECT_EQ(module.entry_points[0].descriptor_bindings.size(), 5U);
    const std::span<const Member> members = module.descriptor_bindings[0].block->members;
    EXPECT_EQ(members[0].members[0].access, only_read);
    EXPECT_EQ(members[1].access, only_written);
    EXPECT_EQ(members[1].members[0].access, unused);
    EXPECT_EQ(members[1].members[1].access, only_written);
    EXPECT_EQ(members[2].access, read_and_written);
    EXPECT_EQ(members[3].access, unused);
    EXPECT_EQ(members[4].access, measured);
}

TEST(Use, ASharedHelperGivesEachEntryPointOnlyWhatItHandsOver) {
    const Module module = reflect(assemble(two_buffers + R"(
        OpEntryPoint RayGenerationKHR %left "left"
        OpEntryPoint MeshEXT %right "right"
        OpExecutionModeId %right LocalSizeId %one %one %one
        %takes_pair = OpTypeFunction %void %to_pair
        %left = OpFunction %void None %signature
        %l1 = OpLabel
        %c1 = OpFunctionCall %void %helper %first
        OpReturn
        OpFunctionEnd
        %right = OpFunction %void None %signature
        %l2 = OpLabel
        %c2 = OpFunctionCall %void %helper %second
        OpReturn
        OpFunctionEnd
        %helper = OpFunction %void None %takes_pair
        %pair = OpFunctionParameter %to_pair
        %l3 = OpLabel
        %field = OpAccessChain %to_uint %pair %one
        OpStore %field %one
        %recursion = OpFunctionCall %void %helper %pair
        OpReturn
        OpFunctionEnd
    )"));
    ASSERT_EQ(module.entry_points.size(), 2U);
    for (uint32_t index = 0; index < 2; ++index) {
        const std::span<const ResourceUse> uses = module.entry_points[index].descriptor_bindings;
        ASSERT_EQ(uses.size(), 1U);
        EXPECT_EQ(uses[0].index, index);
        EXPECT_EQ(uses[0].access, only_written);
    }
    EXPECT_EQ(module.entry_points[0].stage, ShaderStage::Raygen);
    EXPECT_EQ(module.entry_points[1].stage, ShaderStage::Mesh);
    EXPECT_EQ(module.entry_points[1].execution_modes[0].operands[2], 1U);
}

TEST(Use, FollowsPointersThroughPhisAndLocalVariables) {
    const Module module = reflect(assemble(two_buffers + R"(
        OpEntryPoint GLCompute %main "main"
        %holder = OpTypePointer Function %to_uint
        %main = OpFunction %void None %signature
        %start = OpLabel
        %local = OpVariable %holder Function
        %a = OpAccessChain %to_uint %first %zero
        OpBranch %loop
        %loop = OpLabel
        %either = OpPhi %to_uint %a %start %b %loop
        OpStore %local %either
        %b = OpAccessChain %to_uint %second %one
        %again = OpLoad %to_uint %local
        %value = OpLoad %uint %again
        OpBranch %loop
        OpFunctionEnd
    )"));
    for (uint32_t index = 0; index < 2; ++index) {
        const DescriptorBinding& binding = module.descriptor_bindings[index];
        EXPECT_EQ(binding.access, only_read);
        EXPECT_EQ(binding.block->members[index].access, only_read);
        EXPECT_EQ(binding.block->members[1 - index].access, unused);
    }
}

TEST(Use, ALiteralIsNotAnId) {
    Words words = assemble(two_buffers + R"(
        OpEntryPoint GLCompute %main "main"
        %main = OpFunction %void None %signature
        %start = OpLabel
        %part = OpCompositeExtract %uint %zero 0
        OpFunctionEnd
    )");
    words[words.size() - 2] = reflect(words).descriptor_bindings[0].spirv_id;
    EXPECT_EQ(reflect(words).descriptor_bindings[0].access, unused);
}

TEST(Use, OfAReferenceThatPointsToItself) {
    const Module module = reflect(assemble(R"(
        OpEntryPoint GLCompute %main "main"
        OpName %Node "Node"
        OpMemberDecorate %Node 1 Offset 8
        OpMemberDecorate %Node 2 Offset 12
        OpTypeForwardPointer %to_node PhysicalStorageBuffer
        %Node = OpTypeStruct %to_node %uint %uint
        %to_node = OpTypePointer PhysicalStorageBuffer %Node
        %to_link = OpTypePointer PhysicalStorageBuffer %to_node
        %to_uint = OpTypePointer PhysicalStorageBuffer %uint
        %Push = OpTypeStruct %to_node
        %to_push = OpTypePointer PushConstant %Push
        %to_head = OpTypePointer PushConstant %to_node
        %push = OpVariable %to_push PushConstant
        %main = OpFunction %void None %signature
        %start = OpLabel
        %head_field = OpAccessChain %to_head %push %zero
        %head = OpLoad %to_node %head_field
        %link = OpAccessChain %to_link %head %zero
        %next = OpLoad %to_node %link Aligned 8
        %field = OpAccessChain %to_uint %next %one
        OpStore %field %one Aligned 4
        OpReturn
        OpFunctionEnd
    )"));
    const PushConstantBlock& push = module.push_constant_blocks[0];
    EXPECT_EQ(push.access, only_read);
    EXPECT_EQ(push.size, 8U);
    EXPECT_EQ(push.members[0].type.kind, TypeKind::Reference);
    ASSERT_EQ(module.buffer_references.size(), 1U);
    const BufferReference& node = module.buffer_references[0];
    EXPECT_EQ(node.size, 16U);
    EXPECT_EQ(node.members[0].type.name, "Node");
    EXPECT_EQ(node.members[0].access, only_read);
    EXPECT_EQ(node.members[1].access, only_written);
    EXPECT_EQ(node.members[2].access, unused);
}

}  // namespace
}  // namespace sheen::test
