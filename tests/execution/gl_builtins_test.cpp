// The built-ins of OpenGL that SPIR-V lacks.

#include <gtest/gtest.h>

#include <array>

#include "harness/linked.h"
#include "harness/program.h"

namespace sheen::execution {
namespace {

/// One triangle that covers a target of one pixel. Its one attribute is its position.
Draw one_pixel() {
    return {.attribute_count = 1,
            .vertices = words(std::array<float, 12>{-1, -1, 0, 1, 3, -1, 0, 1, -1, 3, 0, 1}),
            .size = 1};
}

std::string compare_pixel(const Words& picture, const Values& expected) {
    const std::vector<float> actual = read_as<float>(picture);
    return difference({actual.begin(), actual.end()}, expected, 1e-4);
}

constexpr const char* passing_vertex = "void main() { gl_Position = gl_Vertex; }";

TEST(GlBuiltins, OldComparisonsGiveALuminance) {
    const char* fragment = R"(
        uniform sampler2DShadow depths;
        uniform vec4 place;
        void main() { gl_FragColor = 2.0 * shadow2D(depths, place.xyz) + shadow2DProj(depths, place); })";
    const auto draw_at = [&](float reference, float divisor) {
        const Resource depths = {
            .kind = ResourceKind::CombinedSampler, .contents = words(0.5F), .shape = {TexelFormat::Depth}};
        return draw_program({.vertex = passing_vertex, .fragment = fragment},
                            {.options = {.api = Api::OpenGl},
                             .uniforms = {{"place", words(0.5F, 0.5F, reference, divisor)}},
                             .descriptors = {{"depths", {depths}}}},
                            one_pixel());
    };
    EXPECT_EQ(compare_pixel(draw_at(0.25F, 1), {3, 3, 3, 3}), "");
    EXPECT_EQ(compare_pixel(draw_at(0.75F, 1), {0, 0, 0, 3}), "");
    EXPECT_EQ(compare_pixel(draw_at(0.75F, 2), {1, 1, 1, 3}), "");
}

TEST(GlBuiltins, OldLookupsProjectAndPickLevels) {
    const char* fragment = R"(
        #extension GL_ARB_shader_texture_lod : require
        uniform sampler2D image;
        void main() {
            gl_FragColor.x = texture2DProj(image, vec3(3, 1, 4)).x;
            gl_FragColor.y = texture2DProj(image, vec4(1, 3, 1, 4)).x;
            gl_FragColor.z = texture2DProjLod(image, vec3(1, 1, 4), 1.0).x;
            gl_FragColor.w = texture2DGradARB(image, vec2(0.25), vec2(1, 0), vec2(0, 1)).y + noise1(0.5);
        })";
    const Resource image = {.kind = ResourceKind::CombinedSampler,
                            .contents = counting_floats(20),
                            .shape = {.width = 2, .height = 2, .levels = 2}};
    const Words picture =
        draw_program({.vertex = passing_vertex, .fragment = fragment},
                     {.options = {.api = Api::OpenGl}, .descriptors = {{"image", {image}}}}, one_pixel());
    EXPECT_EQ(compare_pixel(picture, {4, 8, 16, 17}), "");
}

TEST(GlBuiltins, FixedTransformUsesTheMatrixThatTheHostSets) {
    const char* vertex = "void main() { gl_Position = ftransform(); }";
    const char* fragment = R"(
        void main() {
            gl_FragColor = vec4(gl_FragCoord.zw, gl_DepthRange.far, gl_LightSource[2].spotDirection.y);
        })";
    const Program program = {
        .options = {.api = Api::OpenGl},
        .uniforms = {{"gl_ModelViewProjectionMatrix",
                      words(std::array<float, 16>{2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 0, 0, 0.5F, 2})},
                     {"gl_DepthRange.far", words(0.75F)},
                     {"gl_LightSource[2].spotDirection", words(5.0F, 6.0F, 7.0F)}}};
    const Words picture = draw_program({.vertex = vertex, .fragment = fragment}, program, one_pixel());
    EXPECT_EQ(compare_pixel(picture, {0.25, 0.5, 0.75, 6}), "");
}

constexpr const char* fixed_vertex = R"(#version 120
    varying vec4 gl_TexCoord[4];
    void main() {
        gl_Position = gl_Vertex;
        gl_BackColor = vec4(0.875);
        gl_FogFragCoord = 4.0;
        gl_TexCoord[3] = vec4(9);
        gl_TexCoord[1] = vec4(3);
        gl_FrontSecondaryColor = vec4(0.25);
        gl_FrontColor = vec4(0.125);
    })";

constexpr const char* fixed_fragment = R"(#version 120
    void main() { gl_FragData[0] = vec4(gl_Color.r, gl_SecondaryColor.g, gl_TexCoord[1].s, gl_FogFragCoord); })";

TEST(GlBuiltins, FixedVaryingsMeet) {
    const Words picture = draw_program({.vertex = fixed_vertex, .fragment = fixed_fragment},
                                       {.options = {.api = Api::OpenGl}}, one_pixel());
    EXPECT_EQ(compare_pixel(picture, {0.125, 0.25, 3, 4}), "");
}

TEST(GlBuiltins, FixedVaryingsPassThroughAGeometryShader) {
    const char* geometry = R"(#version 150 compatibility
        layout(triangles) in;
        layout(triangle_strip, max_vertices = 3) out;
        void main() {
            for (int vertex = 0; vertex < 3; ++vertex) {
                gl_Position = gl_in[vertex].gl_Position;
                gl_FrontColor = gl_in[vertex].gl_BackColor;
                gl_FrontSecondaryColor = gl_in[vertex].gl_FrontColor;
                gl_TexCoord[1] = gl_in[vertex].gl_TexCoord[3];
                gl_FogFragCoord = 2.0 * gl_in[vertex].gl_FogFragCoord;
                EmitVertex();
            }
        })";
    const Words picture = draw_program({.vertex = fixed_vertex, .geometry = geometry, .fragment = fixed_fragment},
                                       {.options = {.api = Api::OpenGl}}, one_pixel());
    EXPECT_EQ(compare_pixel(picture, {0.875, 0.125, 9, 8}), "");
}

}  // namespace
}  // namespace sheen::execution
