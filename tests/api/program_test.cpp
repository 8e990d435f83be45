#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "c_fixture.h"
#include "sheen/pipeline.h"

namespace sheen {
namespace {

constexpr const char* vertex = R"(#version 120
    uniform float b; uniform vec4 list[4];
    void main() { gl_TexCoord[0] = list[1] * b; gl_Position = gl_Vertex; })";
constexpr const char* fragment = R"(#version 120
    uniform vec4 list[4]; uniform float a; varying vec2 unused[3];
    void main() { gl_FragColor = gl_TexCoord[2] + list[3] * a; })";

TEST(Program, TheBlockHasEveryUniformAndEveryInputHasAnOutput) {
    const CompileOptions options = {.api = Api::OpenGl};
    const PipelineInput inputs[] = {{{"a.frag", fragment}, options}, {{"a.vert", vertex}, options}};
    const PipelineResult result = PipelineReflector().reflect_program(inputs);
    ASSERT_TRUE(result.ok()) << result.log;
    ASSERT_EQ(result.pipeline.descriptor_bindings.size(), 1U);
    const std::span<const reflection::Member> members = result.pipeline.descriptor_bindings[0].block->members;
    ASSERT_EQ(members.size(), 3U);
    EXPECT_EQ(members[0].name, "b");
    EXPECT_EQ(members[2].offset, 80U);
    const auto outputs = result.pipeline.modules[1].module.entry_points[0].output_variables;
    const auto added = std::ranges::find(outputs, "unused", &reflection::InterfaceVariable::name);
    ASSERT_NE(added, outputs.end());
    EXPECT_EQ(added->location_count, 3U);
}

TEST(Program, StagesThatDoNotDrawChangeNoneThatDoes) {
    const CompileOptions options = {.target_environment = TargetEnvironment::Vulkan12, .flip_y = true};
    const Source producer = {"a.vert", R"(#version 450
        layout(location = 1) out vec4 a; layout(location = 0) out vec4 b;
        void main() { a = vec4(1); b = vec4(2); gl_Position = vec4(3); })"};
    const Source consumer = {"a.frag", "#version 450\nin vec4 a, b; out vec4 c; void main() { c = a - b; }"};
    const ProgramResult alone =
        Compiler().compile_program(std::array{PipelineInput{producer, options}, PipelineInput{consumer, options}});
    ASSERT_TRUE(alone.ok()) << alone.log;
    for (const char* name : {"a.comp", "a.rgen"}) {
        const Source other = {name, "#version 460\n#extension GL_EXT_ray_tracing : enable\nvoid main() {}"};
        const PipelineInput inputs[] = {{producer, options}, {consumer, options}, {other, options}};
        const ProgramResult mixed = Compiler().compile_program(inputs);
        ASSERT_TRUE(mixed.ok()) << mixed.log;
        EXPECT_EQ(mixed.stages[0].spirv, alone.stages[0].spirv) << name;
        EXPECT_EQ(mixed.stages[1].spirv, alone.stages[1].spirv) << name;
    }
}

TEST(Program, BlocksWhoseMembersHaveTheLocationsGetOneName) {
    const CompileOptions options = {.target = Target::Essl300};
    const Source producer = {"a.vert", R"(#version 450
        out Made { layout(location = 2) vec4 tint; } made;
        void main() { made.tint = vec4(1); })"};
    const Source consumer = {"a.frag", R"(#version 450
        in Taken { layout(location = 2) vec4 shade; } taken; layout(location = 0) out vec4 color;
        void main() { color = taken.shade; })"};
    const ProgramResult result =
        Compiler().compile_program(std::array{PipelineInput{producer, options}, PipelineInput{consumer, options}});
    ASSERT_TRUE(result.ok()) << result.log;
    EXPECT_NE(result.stages[1].text.find("in vec4 Made_tint;"), std::string::npos) << result.stages[1].text;
}

TEST(Program, RelaxedRulesMayComeWithALaterStage) {
    const Source loose = {"a.frag", "#version 450\nuniform vec4 tint; out vec4 c; void main() { c = tint; }"};
    const PipelineInput inputs[] = {{{"a.vert", "#version 450\nvoid main() {}"}},
                                    {loose, {.relaxed_rules = RelaxedRules()}}};
    const PipelineResult result = PipelineReflector().reflect_program(inputs);
    ASSERT_TRUE(result.ok()) << result.log;
    ASSERT_EQ(result.pipeline.descriptor_bindings.size(), 1U);
    EXPECT_EQ(result.pipeline.descriptor_bindings[0].descriptor_type, reflection::DescriptorType::UniformBuffer);
}

TEST(Program, StagesMustAgreeInTheirOptions) {
    const PipelineInput inputs[] = {{{"a.vert", vertex}, {.api = Api::OpenGl}},
                                    {{"a.frag", fragment}, {.api = Api::OpenGl, .flip_y = true}}};
    const ProgramResult result = Compiler().compile_program(inputs);
    EXPECT_EQ(result.status, Status::InvalidOptions);
    EXPECT_NE(result.log.find("[stage-options-differ]"), std::string::npos);
    EXPECT_TRUE(result.stages.empty());
}

TEST(Program, TheCInterfaceGivesEachStageInTheOrderOfTheInputs) {
    const PipelineInput inputs[] = {{{"a.frag", fragment}, {.api = Api::OpenGl}},
                                    {{"a.vert", vertex}, {.api = Api::OpenGl}}};
    const ProgramResult expected = Compiler().compile_program(inputs);
    ASSERT_TRUE(expected.ok()) << expected.log;

    sheen_compiler* compiler = sheen_compiler_create();
    sheen_options* options = sheen_options_create();
    sheen_options_set_api(options, SHEEN_API_OPENGL);
    const char* names[] = {"a.frag", "a.vert"};
    const char* texts[] = {fragment, vertex};
    const size_t sizes[] = {std::strlen(fragment), std::strlen(vertex)};
    const sheen_options* each[] = {options, options};
    sheen_result* result = sheen_compile_program(compiler, 2, names, texts, sizes, each);
    for (size_t index = 0; index < 2; ++index) {
        EXPECT_EQ(test::module_of(sheen_result_stage(result, index)), expected.stages[index].spirv);
    }
    EXPECT_EQ(sheen_result_stage(result, 2), nullptr);
    sheen_result* refused = sheen_compile_program(compiler, 2, nullptr, texts, sizes, nullptr);
    EXPECT_EQ(sheen_result_status(refused), SHEEN_INVALID_OPTIONS);
    sheen_result_destroy(refused);
    sheen_result_destroy(result);
    sheen_options_destroy(options);
    sheen_compiler_destroy(compiler);
}

}  // namespace
}  // namespace sheen
