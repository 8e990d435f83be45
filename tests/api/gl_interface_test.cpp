// What a driver cannot judge of the GL interface: precision, static use, the names in SPIR-V, and the C API.

#include <gtest/gtest.h>

#include <algorithm>

#include "c_fixture.h"
#include "sheen/pipeline.h"
#include "sheen/sheen_gl_interface.h"

namespace sheen {
namespace {

using reflection::gl_enum_name;
using reflection::GlInterface;

constexpr std::string_view fragment = R"(#version 300 es
    precision mediump float;
    struct Material { lowp vec4 tint; sampler2D maps[2]; };
    uniform Material material;
    uniform highp uint seed;
    uniform bool spare;
    uniform samplerCube sky;
    layout(std140) uniform Fog { float near; vec2 far; } fog;
    flat in int layer;
    centroid in vec2 uv;
    layout(location = 1) out vec4 color;
    uint unreached() { return seed; }
    void main() { color = texture(material.maps[1], uv + fog.far) * material.tint; })";

PipelineResult reflect(std::string_view text, const CompileOptions& options) {
    const PipelineInput inputs[] = {{{"a.frag", text}, options}};
    PipelineResult result = PipelineReflector().reflect(inputs);
    EXPECT_TRUE(result.ok()) << result.log;
    return result;
}

TEST(GlInterface, HasPrecisionAndStaticUse) {
    const GlInterface described =
        *reflect(fragment, {.api = Api::WebGl2, .target = Target::Glsl330}).pipeline.modules.at(0).gl_interface;
    ASSERT_EQ(described.uniforms.size(), 4U);
    EXPECT_EQ(described.uniforms[0].struct_name, "Material");
    EXPECT_EQ(gl_enum_name(described.uniforms[0].fields[0].precision), "GL_LOW_FLOAT");
    EXPECT_EQ(gl_enum_name(described.uniforms[1].precision), "GL_HIGH_INT");
    EXPECT_TRUE(described.uniforms[1].is_statically_used);
    EXPECT_EQ(gl_enum_name(described.uniforms[2].precision), "GL_NONE");
    EXPECT_FALSE(described.uniforms[2].is_statically_used);
    EXPECT_EQ(described.input_varyings[0].interpolation, reflection::Interpolation::Flat);
    EXPECT_EQ(described.input_varyings[1].sampling, reflection::Sampling::Centroid);
    EXPECT_EQ(described.input_varyings[1].precision, 0x8DF1U);
    EXPECT_FALSE(described.blocks[0].fields[0].is_statically_used);
    EXPECT_TRUE(described.blocks[0].fields[1].is_statically_used);
}

TEST(GlInterface, NamesWhatTheSpirvHas) {
    const PipelineResult result = reflect(fragment, {.api = Api::OpenGl});
    const reflection::PipelineModule& only = result.pipeline.modules.at(0);
    std::vector<std::string> names;
    for (const reflection::DescriptorBinding& binding : only.module.descriptor_bindings) {
        names.emplace_back(binding.name);
        for (const reflection::Member& member : binding.block.value_or(reflection::Block()).members) {
            names.push_back(std::string(binding.block->name).append(".").append(member.name));
        }
    }
    const std::span<const reflection::GlVariable> uniforms = only.gl_interface->uniforms;
    for (const std::string_view name :
         {uniforms[0].output_name, uniforms[0].fields[1].output_name, uniforms[2].output_name, uniforms[3].name}) {
        EXPECT_FALSE(name.empty());
        EXPECT_EQ(std::count(names.begin(), names.end(), name), 1) << name;
    }
    EXPECT_EQ(uniforms[3].output_name, "");
    EXPECT_FALSE(uniforms[3].binding);
}

TEST(GlInterface, IsAbsentFromVulkanSources) {
    EXPECT_FALSE(reflect("#version 450\nvoid main() {}", {}).pipeline.modules.at(0).gl_interface);
}

TEST(GlInterface, IsInTheCApi) {
    sheen_compiler* compiler = sheen_compiler_create();
    sheen_options* options = sheen_options_create();
    sheen_options_set_api(options, SHEEN_API_WEBGL_2);
    const test::Owner<sheen_result> result(
        sheen_reflect_source(compiler, "a.frag", fragment.data(), fragment.size(), options));
    sheen_result* refused = sheen_reflect_source(compiler, "a.frag", "x", 1, options);
    EXPECT_EQ(sheen_result_status(refused), SHEEN_INVALID_INPUT);
    EXPECT_EQ(sheen_result_gl_interface(refused), nullptr);
    sheen_result_destroy(refused);
    sheen_options_destroy(options);
    sheen_compiler_destroy(compiler);

    const sheen_gl_interface* described = sheen_result_gl_interface(result.get());
    ASSERT_NE(described, nullptr);
    ASSERT_EQ(described->uniforms.count, 4U);
    const sheen_gl_variable* maps = described->uniforms.items[0]->fields.items[1];
    EXPECT_STREQ(maps->name, "maps");
    EXPECT_STREQ(sheen_gl_enum_name(maps->type), "GL_SAMPLER_2D");
    EXPECT_EQ(maps->array_sizes[0], 2U);
    EXPECT_EQ(maps->location, SHEEN_NONE);
    EXPECT_EQ(described->outputs.items[0]->location, 1U);
    ASSERT_EQ(described->block_count, 1U);
    EXPECT_EQ(described->blocks[0]->layout, SHEEN_GL_LAYOUT_STD140);
    EXPECT_EQ(described->blocks[0]->fields.items[1]->offset, 8U);
    EXPECT_STREQ(sheen_gl_enum_name(1), "");
    uint32_t count = 0;
    EXPECT_EQ(sheen_enumerate_entry_points(result.get(), &count, nullptr), SHEEN_SUCCESS);
    EXPECT_EQ(count, 1U);
}

}  // namespace
}  // namespace sheen
