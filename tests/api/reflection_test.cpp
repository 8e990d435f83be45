// What reflection says of declarations.

#include "reflecting.h"

namespace sheen::test {
namespace {

using namespace reflection;

TEST(Bindings, HaveTheirTypesAndCountsAndAreSorted) {
    const Module module = reflect(compile("a.frag", R"(
        layout(constant_id = 0) const int N = 4;
        layout(set = 1, binding = 0) uniform sampler2DArrayShadow combined[N * 2];
        layout(binding = 8) uniform sampler plain;
        layout(binding = 7) uniform utexture2DMS sampled;
        layout(binding = 6, rg16f) writeonly uniform image3D storage;
        layout(binding = 5) uniform samplerBuffer texels;
        layout(binding = 4, r32i) uniform iimageBuffer storage_texels;
        layout(binding = 3) uniform U { float u; } uniforms;
        layout(binding = 2) readonly buffer S { float s; } buffers;
        layout(binding = 1, input_attachment_index = 3) uniform subpassInput attachment;
        void main() {}
    )"),
                                  {{"N", 5}});
    std::vector<std::string_view> types;
    for (const DescriptorBinding& binding : module.descriptor_bindings) {
        types.push_back(name_of(binding.descriptor_type));
    }
    const std::vector<std::string_view> expected = {
        "INPUT_ATTACHMENT", "STORAGE_BUFFER", "UNIFORM_BUFFER", "STORAGE_TEXEL_BUFFER",  "UNIFORM_TEXEL_BUFFER",
        "STORAGE_IMAGE",    "SAMPLED_IMAGE",  "SAMPLER",        "COMBINED_IMAGE_SAMPLER"};
    ASSERT_EQ(types, expected);
    const DescriptorBinding& combined = module.descriptor_bindings.back();
    EXPECT_EQ(combined.count, 10U);
    EXPECT_TRUE(combined.array[0].is_specialized);
    EXPECT_TRUE(combined.image->is_depth && combined.image->is_arrayed);
    const DescriptorBinding& storage = named(module.descriptor_bindings, "storage");
    EXPECT_EQ(storage.image->format, Format::R16G16Sfloat);
    EXPECT_EQ(storage.image->dimension, ImageDimension::Dim3D);
    EXPECT_TRUE(storage.is_write_only && !storage.is_read_only);
    EXPECT_TRUE(named(module.descriptor_bindings, "buffers").is_read_only);
    EXPECT_TRUE(named(module.descriptor_bindings, "sampled").image->is_multisampled);
    EXPECT_EQ(named(module.descriptor_bindings, "sampled").image->sampled_type, ScalarType::Uint32);
    EXPECT_EQ(named(module.descriptor_bindings, "attachment").input_attachment_index, 3U);
}

TEST(Bindings, NeedNoNamesAndMayBeSizedAtRunTime) {
    const Module module = reflect(assemble(R"(
        OpDecorate %scenes Binding 4
        OpDecorateString %scenes UserTypeGOOGLE "raytracingaccelerationstructure"
        %scene = OpTypeAccelerationStructureKHR
        %array = OpTypeRuntimeArray %scene
        %pointer = OpTypePointer UniformConstant %array
        %scenes = OpVariable %pointer UniformConstant
    )"));
    ASSERT_EQ(module.descriptor_bindings.size(), 1U);
    const DescriptorBinding& binding = module.descriptor_bindings[0];
    EXPECT_EQ(binding.descriptor_type, DescriptorType::AccelerationStructure);
    EXPECT_EQ(binding.count, 0U);
    EXPECT_STREQ(binding.name.data(), "");
    EXPECT_EQ(binding.user_type, "raytracingaccelerationstructure");
}

TEST(Bindings, CountEveryDimension) {
    const Module module = reflect(assemble(R"(
        %three = OpConstant %uint 3
        %sampler = OpTypeSampler
        %row = OpTypeArray %sampler %three
        %square = OpTypeArray %row %three
        %pointer = OpTypePointer UniformConstant %square
        %samplers = OpVariable %pointer UniformConstant
    )"));
    EXPECT_EQ(module.descriptor_bindings[0].count, 9U);
}

TEST(Blocks, HaveOffsetsSizesAndStrides) {
    const Module module = reflect(compile("a.comp", R"(
        struct Light { dvec2 where; float power; };
        layout(std430, binding = 0) buffer Scene {
            vec3 eye;
            layout(row_major) mat2x3 rows;
            mat2x3 columns;
            Light lights[2][3];
            uint rest[];
        };
        void main() {}
    )"));
    const Block& block = *module.descriptor_bindings[0].block;
    std::vector<std::pair<uint32_t, uint64_t>> places;
    for (const Member& member : block.members) {
        places.emplace_back(member.offset, member.size);
    }
    const decltype(places) expected = {{0, 12}, {16, 24}, {48, 32}, {80, 192}, {272, 0}};
    ASSERT_EQ(places, expected);
    EXPECT_EQ(block.name, "Scene");
    EXPECT_EQ(block.size, 272U);
    EXPECT_TRUE(block.members[1].is_row_major);
    EXPECT_EQ(block.members[1].matrix_stride, 8U);
    EXPECT_EQ(block.members[2].type.columns, 2U);
    EXPECT_EQ(block.members[2].type.rows, 3U);
    const Member& lights = block.members[3];
    EXPECT_EQ(lights.type.name, "Light");
    EXPECT_EQ(lights.type.array[0].stride, 96U);
    EXPECT_EQ(lights.type.array[1].stride, 32U);
    EXPECT_EQ(lights.members[0].type.scalar, ScalarType::Float64);
    EXPECT_EQ(lights.members[1].offset, 16U);
}

TEST(Blocks, APushConstantRangeCoversMembersInAnyOrderInWholeWords) {
    const Module module = reflect(assemble(R"(
        OpName %Push "Push"
        OpName %push "push"
        OpMemberDecorate %Push 0 Offset 40
        OpMemberDecorate %Push 1 Offset 18
        %byte = OpTypeInt 8 1
        %half = OpTypeFloat 16
        %Push = OpTypeStruct %byte %half
        %pointer = OpTypePointer PushConstant %Push
        %push = OpVariable %pointer PushConstant
    )"));
    const PushConstantBlock& block = named(module.push_constant_blocks, "push");
    EXPECT_EQ(block.type_name, "Push");
    EXPECT_EQ(block.offset, 16U);
    EXPECT_EQ(block.size, 28U);
    EXPECT_EQ(block.members[0].size, 1U);
    EXPECT_EQ(block.members[1].size, 2U);
}

TEST(Blocks, ASpecializedArrayThatOutgrowsItsRoomGetsAWarning) {
    const Words words = compile("a.comp", R"(
        layout(constant_id = 0) const int N = 2;
        layout(constant_id = 1) const int M = 2;
        struct Cell { float inner[M]; };
        layout(std430, binding = 0) buffer Data { float first[N]; float second; Cell cells[2]; };
        void main() {}
    )");
    EXPECT_EQ(reflect(words, {{"N", 1}}).descriptor_bindings[0].block->members[0].size, 4U);
    const ReflectResult member = try_to_reflect(words, {{"N", 3}});
    EXPECT_TRUE(member.ok());
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "'first' in 'Data' ends at byte 12 and runs into 'second'", member.log);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "[specialized-array-overlaps]", member.log);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "[specialized-array-overlaps-element]",
                        try_to_reflect(words, {{"M", 3}}).log);
    const ReflectResult empty = try_to_reflect(words, {{"N", 0}});
    EXPECT_EQ(empty.status, Status::InvalidInput);
    EXPECT_TRUE(empty.module.descriptor_bindings.empty());
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "[specialized-size-not-positive]", empty.log);
}

TEST(Constants, AreListedOnceByIdAndSetTheWorkgroupSize) {
    for (const TargetEnvironment environment : {TargetEnvironment::Vulkan10, TargetEnvironment::Vulkan13}) {
        const Words words = compile("a.comp", R"(
            layout(local_size_x_id = 7, local_size_y = 2) in;
            layout(constant_id = 7) const uint WIDTH = 1;
            layout(constant_id = 2) const int BIAS = -2;
            layout(constant_id = 3) const bool ON = true;
            void main() {}
        )",
                                    environment);
        const Module module = reflect(words, {{7, 64}, {"ON", false}});
        EXPECT_EQ(module.entry_points[0].local_size, (std::array<uint32_t, 3>{64, 2, 1}));
        ASSERT_EQ(module.specialization_constants.size(), 3U);
        EXPECT_EQ(module.specialization_constants[0].default_bits, 0xFFFFFFFEU);
        const SpecializationConstant& on = module.specialization_constants[1];
        EXPECT_TRUE(on.type == ScalarType::Bool && on.size == 4 && on.default_bits == 1 && on.bits == 0);
        EXPECT_EQ(module.specialization_constants[2].name, "WIDTH");
        EXPECT_FALSE(try_to_reflect(words, {{"MISSING", 1}}).ok());
        EXPECT_TRUE(
            Reflector().reflect({"a", words}, {.values = {{"MISSING", 1}}, .allow_unknown_constants = true}).ok());
    }
}

TEST(Interface, HasLocationsFormatsAndInterpolation) {
    const Module module = reflect(compile("a.frag", R"(
        layout(location = 1, component = 2) flat in ivec2 cell;
        layout(location = 2) in Data { flat dmat2x3 wide; layout(location = 9) centroid vec2 uv[2]; float next; } data;
        layout(location = 0, index = 1) out vec4 color;
        void main() { color = gl_FragCoord + cell.x + data.next; }
    )"));
    const EntryPoint& entry_point = module.entry_points[0];
    EXPECT_EQ(entry_point.stage, ShaderStage::Fragment);
    EXPECT_FALSE(entry_point.local_size);
    EXPECT_EQ(execution_mode_name(entry_point.execution_modes[0].mode), "OriginUpperLeft");
    const InterfaceVariable& cell = named(entry_point.input_variables, "cell");
    EXPECT_TRUE(cell.location == 1U && cell.component == 2 && cell.interpolation == Interpolation::Flat);
    EXPECT_EQ(cell.format, Format::R32G32Sint);
    const InterfaceVariable& data = named(entry_point.input_variables, "data");
    EXPECT_TRUE(data.is_block && data.location == 2U);
    EXPECT_EQ(data.members[0].location_count, 4U);
    EXPECT_EQ(data.members[1].sampling, Sampling::Centroid);
    EXPECT_EQ(data.members[2].location, 11U);
    const InterfaceVariable& position = named(entry_point.input_variables, "gl_FragCoord");
    EXPECT_EQ(built_in_name(position.built_in.value()), "FragCoord");
    EXPECT_FALSE(position.location);
    EXPECT_EQ(entry_point.output_variables[0].index, 1U);
    EXPECT_EQ(entry_point.output_variables[0].access, only_written);
}

TEST(Interface, TheDimensionOfVerticesTakesNoLocations) {
    const Module module = reflect(compile("a.tesc", R"(
        layout(vertices = 3) out;
        layout(location = 0) in vec4 colors[][2];
        layout(location = 0) patch out float levels[3];
        void main() { levels[0] = colors[0][0].x; }
    )"));
    const InterfaceVariable& colors = named(module.entry_points[0].input_variables, "colors");
    EXPECT_TRUE(colors.is_arrayed && colors.location_count == 2);
    const InterfaceVariable& levels = named(module.entry_points[0].output_variables, "levels");
    EXPECT_TRUE(levels.is_patch && !levels.is_arrayed && levels.location_count == 3);
}

}  // namespace
}  // namespace sheen::test
