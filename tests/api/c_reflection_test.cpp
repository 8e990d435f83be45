#include "c_fixture.h"
#include "reflecting.h"
#include "sheen/sheen_reflection.h"

namespace sheen::test {
namespace {

/// The result outlives its compiler and its options.
Owner<sheen_result> reflect_in_c(const Words& words) {
    sheen_compiler* compiler = sheen_compiler_create();
    sheen_options* options = sheen_options_create();
    sheen_options_set_constant(options, "N", "3");
    sheen_options_set_allow_unknown_constants(options, 1);
    Owner<sheen_result> result(sheen_reflect(compiler, "a.spv", words.data(), words.size(), options));
    sheen_options_destroy(options);
    sheen_compiler_destroy(compiler);
    return result;
}

Owner<sheen_result> reflect_example() {
    return reflect_in_c(compile("a.frag", R"(
        layout(constant_id = 5) const int N = 2;
        layout(binding = 0) uniform Unused { mat4 matrices[2]; };
        layout(binding = 1) uniform samplerCube maps[N * 2];
        layout(push_constant) uniform Push { layout(offset = 16) float bias; } push;
        layout(location = 3) in vec3 direction;
        layout(location = 0) out vec4 color;
        void main() { color = texture(maps[0], direction, push.bias); }
    )"));
}

TEST(CReflection, CountsThenFills) {
    const Owner<sheen_result> result = reflect_example();
    uint32_t count = 99;
    EXPECT_EQ(sheen_enumerate_descriptor_bindings(result.get(), nullptr, &count, nullptr), SHEEN_SUCCESS);
    EXPECT_EQ(count, 2U);
    const sheen_descriptor_binding* bindings[3] = {};
    count = 1;
    EXPECT_EQ(sheen_enumerate_descriptor_bindings(result.get(), nullptr, &count, bindings), SHEEN_INCOMPLETE);
    EXPECT_EQ(bindings[1], nullptr);
    count = 3;
    EXPECT_EQ(sheen_enumerate_descriptor_bindings(result.get(), nullptr, &count, bindings), SHEEN_SUCCESS);
    ASSERT_EQ(count, 2U);
    EXPECT_STREQ(bindings[0]->block->name, "Unused");
    EXPECT_EQ(bindings[0]->block->members[0]->type->dimensions[0]->stride, 64U);
    EXPECT_EQ(bindings[0]->access, 0U);
    EXPECT_EQ(bindings[1]->count, 6U);
    EXPECT_EQ(bindings[1]->image->dimension, 3U);
    EXPECT_EQ(bindings[1]->input_attachment_index, SHEEN_NONE);
}

TEST(CReflection, EnumeratesEachKind) {
    const Owner<sheen_result> result = reflect_example();
    uint32_t count = 1;
    const sheen_entry_point* entry_point = nullptr;
    ASSERT_EQ(sheen_enumerate_entry_points(result.get(), &count, &entry_point), SHEEN_SUCCESS);
    EXPECT_STREQ(entry_point->name, "main");
    EXPECT_EQ(entry_point->stage, 0x10U);
    const sheen_descriptor_binding* binding = nullptr;
    ASSERT_EQ(sheen_enumerate_descriptor_bindings(result.get(), entry_point, &count, &binding), SHEEN_SUCCESS);
    EXPECT_STREQ(binding->name, "maps");
    EXPECT_EQ(binding->access, sheen_access{SHEEN_ACCESS_USED | SHEEN_ACCESS_READ});
    const sheen_interface_variable* variable = nullptr;
    ASSERT_EQ(sheen_enumerate_input_variables(result.get(), entry_point, &count, &variable), SHEEN_SUCCESS);
    EXPECT_EQ(variable->location, 3U);
    EXPECT_EQ(variable->format, 106U);
    ASSERT_EQ(sheen_enumerate_output_variables(result.get(), nullptr, &count, &variable), SHEEN_SUCCESS);
    EXPECT_STREQ(variable->name, "color");
    const sheen_push_constant_block* block = nullptr;
    ASSERT_EQ(sheen_enumerate_push_constant_blocks(result.get(), entry_point, &count, &block), SHEEN_SUCCESS);
    EXPECT_TRUE(block->offset == 16 && block->size == 4);
    const sheen_specialization_constant* constant = nullptr;
    ASSERT_EQ(sheen_enumerate_specialization_constants(result.get(), &count, &constant), SHEEN_SUCCESS);
    EXPECT_TRUE(constant->constant_id == 5 && constant->default_bits == 2 && constant->bits == 3);
}

TEST(CReflection, AReferenceLeadsBackToItself) {
    const Owner<sheen_result> result = reflect_in_c(assemble(R"(
        %Node = OpTypeStruct %to_node
        %to_node = OpTypePointer PhysicalStorageBuffer %Node
        %pointer = OpTypePointer PushConstant %Node
        %push = OpVariable %pointer PushConstant
    )"));
    uint32_t count = 1;
    const sheen_buffer_reference* reference = nullptr;
    ASSERT_EQ(sheen_enumerate_buffer_references(result.get(), &count, &reference), SHEEN_SUCCESS);
    EXPECT_EQ(reference->members[0]->type->reference, reference);
    EXPECT_EQ(sheen_enumerate_input_variables(result.get(), nullptr, &count, nullptr), SHEEN_INVALID_OPTIONS);
}

TEST(CReflection, MisuseIsAStatus) {
    const Owner<sheen_result> result = reflect_example();
    const Owner<sheen_result> other = reflect_example();
    uint32_t count = 1;
    const sheen_entry_point* foreign = nullptr;
    ASSERT_EQ(sheen_enumerate_entry_points(other.get(), &count, &foreign), SHEEN_SUCCESS);
    EXPECT_EQ(sheen_enumerate_input_variables(result.get(), foreign, &count, nullptr), SHEEN_INVALID_OPTIONS);
    EXPECT_EQ(count, 0U);
    EXPECT_EQ(sheen_enumerate_entry_points(result.get(), nullptr, nullptr), SHEEN_INVALID_OPTIONS);
    EXPECT_EQ(sheen_enumerate_entry_points(nullptr, &count, nullptr), SHEEN_OUT_OF_MEMORY);
    EXPECT_EQ(sheen_enumerate_entry_points(reflect_in_c({1, 2, 3}).get(), &count, nullptr), SHEEN_INVALID_INPUT);
}

}  // namespace
}  // namespace sheen::test
