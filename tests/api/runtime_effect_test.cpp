// What CanvasKit cannot judge of a runtime effect's reflection: colours, children, names in the output, and the C API.

#include <gtest/gtest.h>

#include "c_fixture.h"
#include "sheen/pipeline.h"
#include "sheen/sheen_runtime_effect.h"

namespace sheen {
namespace {

using reflection::EffectKind;

constexpr std::string_view blender = R"(
    uniform half amount;
    uniform blender under;
    layout(color) uniform vec3 inks[2];
    uniform shader texture;
    uniform int2 tile;
    uniform colorFilter tone;
    half4 main(half4 source, half4 destination) { return source * amount; })";

reflection::PipelineModule reflect(const Source& source, const CompileOptions& options = {}) {
    const PipelineInput inputs[] = {{source, options}};
    const PipelineResult result = PipelineReflector().reflect(inputs);
    EXPECT_TRUE(result.ok()) << result.log;
    return result.pipeline.modules.at(0);
}

TEST(RuntimeEffect, HasSkiasOffsetsBesideVulkans) {
    const reflection::PipelineModule module = reflect({"a.rtb", blender});
    const reflection::RuntimeEffect effect = module.runtime_effect.value_or(reflection::RuntimeEffect());
    EXPECT_EQ(effect.kind, EffectKind::Blender);
    EXPECT_EQ(effect.uniform_size, 36U);
    ASSERT_EQ(effect.uniforms.size(), 3U);
    EXPECT_EQ(effect.uniforms[0].type, "half");
    EXPECT_FALSE(effect.uniforms[0].is_color);
    EXPECT_EQ(effect.uniforms[1].type, "float3");
    EXPECT_TRUE(effect.uniforms[1].is_color);
    EXPECT_EQ(effect.uniforms[1].offset, 4U);
    EXPECT_EQ(effect.uniforms[1].output_name, "gl_DefaultUniformBlock.inks");
    ASSERT_EQ(effect.children.size(), 3U);
    EXPECT_EQ(effect.children[0].kind, EffectKind::Blender);
    EXPECT_EQ(effect.children[1].output_name, "");
    EXPECT_EQ(effect.children[2].name, "tone");

    const auto bindings = module.module.descriptor_bindings;
    ASSERT_EQ(bindings.size(), 4U);
    EXPECT_EQ(bindings[0].block->members[2].name, "inks");
    EXPECT_EQ(bindings[0].block->members[2].offset, 96U);
    EXPECT_EQ(bindings[1].name, "texture");
    EXPECT_EQ(bindings[2].name, "sheen_Source");
    EXPECT_EQ(bindings[3].name, "sheen_Destination");
}

TEST(RuntimeEffect, GivesTheNamesOfGlsl) {
    const CompileOptions options = {.target = Target::Essl300};
    const reflection::PipelineModule module = reflect({"a.rtb", blender}, options);
    const reflection::RuntimeEffect effect = module.runtime_effect.value_or(reflection::RuntimeEffect());
    EXPECT_TRUE(module.spirv.empty());
    ASSERT_EQ(effect.children.size(), 3U);
    EXPECT_EQ(effect.uniforms[0].output_name, "");
    EXPECT_EQ(effect.children[1].output_name, "texture_");
    EXPECT_NE(Compiler().compile({"a.rtb", blender}, options).text.find("sampler2D texture_;"), std::string::npos);
}

TEST(RuntimeEffect, IsAbsentForOtherSources) {
    EXPECT_FALSE(reflect({"a.frag", "#version 450\nvoid main() {}"}).runtime_effect);
    EXPECT_EQ(sheen_result_runtime_effect(nullptr), nullptr);
}

TEST(RuntimeEffect, IsInTheCApi) {
    const test::Owner<sheen_compiler> compiler(sheen_compiler_create());
    const test::Owner<sheen_result> result(
        sheen_reflect_source(compiler.get(), "a.rtb", blender.data(), blender.size(), nullptr));
    const sheen_runtime_effect* effect = sheen_result_runtime_effect(result.get());
    ASSERT_NE(effect, nullptr);
    EXPECT_EQ(effect->kind, SHEEN_EFFECT_BLENDER);
    EXPECT_EQ(effect->uniform_size, 36U);
    ASSERT_EQ(effect->uniform_count, 3U);
    EXPECT_STREQ(effect->uniforms[1]->type, "float3");
    EXPECT_EQ(effect->uniforms[1]->array_length, 2U);
    EXPECT_EQ(effect->uniforms[1]->size, 24U);
    EXPECT_TRUE(effect->uniforms[1]->is_color);
    EXPECT_EQ(effect->uniforms[2]->scalar, SHEEN_SCALAR_INT32);
    EXPECT_EQ(effect->uniforms[2]->offset, 28U);
    ASSERT_EQ(effect->child_count, 3U);
    EXPECT_STREQ(effect->children[2]->name, "tone");
    EXPECT_EQ(effect->children[2]->kind, SHEEN_EFFECT_COLOR_FILTER);
    EXPECT_STREQ(effect->children[1]->output_name, "");
}

}  // namespace
}  // namespace sheen
