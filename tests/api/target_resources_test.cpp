// The options and the results of the targets HLSL, MSL, WGSL and SkSL, through the C API.

#include <gtest/gtest.h>

#include <string>

#include "c_fixture.h"

namespace {

class TargetResources : public sheen::test::CTest {
public:
    const sheen_result* compile(const char* name, std::string_view text, sheen_target target) {
        sheen_options_set_target(options(), target);
        return keep(sheen_compile(compiler(), name, text.data(), text.size(), options()));
    }
};

TEST_F(TargetResources, HaveTheirFinalNamesAndSlots) {
    constexpr std::string_view text = R"(#version 450
        layout(set = 1, binding = 2) uniform Data { vec4 places[4]; } matrix;
        void main() { gl_Position = matrix.places[gl_VertexIndex]; })";
    sheen_options_set_slot(options(), "matrix", -1, 5);
    const sheen_result* result = compile("a.vert", text, SHEEN_TO_MSL);
    const sheen_target_resource* resource = sheen_result_target_resource(result, 0);
    ASSERT_NE(resource, nullptr) << sheen_result_log(result);
    EXPECT_STREQ(resource->name, "matrix_1");
    EXPECT_STREQ(resource->source_name, "matrix");
    EXPECT_EQ(std::tuple(resource->kind, resource->set, resource->binding, resource->slot),
              std::tuple(SHEEN_TARGET_UNIFORM_BUFFER, 1, 2, 5));
    EXPECT_EQ(sheen_result_target_resource(result, 1), nullptr);

    sheen_options_set_draw_offsets(options(), 1);
    resource = sheen_result_target_resource(compile("a.vert", text, SHEEN_TO_HLSL), 1);
    ASSERT_NE(resource, nullptr);
    EXPECT_EQ(std::tuple(resource->binding, resource->group, resource->slot), std::tuple(UINT32_MAX, 15, 1));

    sheen_options_set_shader_model(options(), 40);
    EXPECT_EQ(sheen_result_status(compile("a.vert", text, SHEEN_TO_HLSL)), SHEEN_INVALID_OPTIONS);
}

TEST_F(TargetResources, AnEffectHasOnlyTheUniformsThatShadertoysSourceUses) {
    constexpr std::string_view text =
        "void mainImage(out vec4 color, vec2 at) { while (color.r < iTime) { color += at.x; } }";
    sheen_options_set_shadertoy(options(), 1);
    EXPECT_EQ(sheen_result_status(compile("toy", text, SHEEN_TO_AGSL)), SHEEN_INVALID_INPUT);
    sheen_options_set_max_iterations(options(), 7);
    const sheen_result* result = compile("toy", text, SHEEN_TO_AGSL);
    ASSERT_NE(sheen_result_target_resource(result, 1), nullptr) << sheen_result_log(result);
    EXPECT_NE(std::string_view(sheen_result_text(result)).find("iteration < 7"), std::string_view::npos);
    EXPECT_STREQ(sheen_result_target_resource(result, 1)->name, "iTime");
    EXPECT_EQ(sheen_result_target_resource(result, 2), nullptr);
}

}  // namespace
