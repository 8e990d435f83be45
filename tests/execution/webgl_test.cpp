// Chromium's WebGL as a judge: of the ESSL that sheen writes, and of what a WebGL program means on Vulkan.

#include <gtest/gtest.h>

#include <array>

#include "harness/browser.h"
#include "harness/linked.h"
#include "harness/translate.h"

namespace sheen::execution {
namespace {

constexpr unsigned size = 4;

using Color = std::array<float, 4>;

NamedValues covering_triangle() {
    return {"position", {-1, -1, 0, 1, 3, -1, 0, 1, -1, 3, 0, 1}};
}

Picture paint(Color (*color_at)(unsigned column, unsigned row)) {
    Picture picture;
    for (unsigned pixel = 0; pixel < size * size; ++pixel) {
        for (const float channel : color_at(pixel % size, pixel / size)) {
            picture.push_back(to_byte(channel));
        }
    }
    return picture;
}

/// Where the centre of a pixel lies, from 0 to 1.
float centre(unsigned index) {
    return (static_cast<float>(index) + 0.5F) / size;
}

void expect_same(const Picture& actual, const Picture& expected) {
    ASSERT_EQ(actual.size(), expected.size());
    for (size_t index = 0; index < actual.size(); ++index) {
        EXPECT_NEAR(actual[index], expected[index], 1) << "pixel " << index / 4 << ", channel " << index % 4;
    }
}

/// The same job with its shaders in the ESSL of that version of WebGL.
BrowserDraw translated(BrowserDraw job, Api api, unsigned version) {
    const CompileOptions options = {.api = api, .target = version == 1 ? Target::Essl100 : Target::Essl300};
    job.version = version;
    job.vertex = translate("test.vert", job.vertex, options).text;
    job.fragment = translate("test.frag", job.fragment, options).text;
    return job;
}

/// Every uniform must be made of floats.
Picture draw_on_vulkan(const BrowserDraw& job) {
    Program program;
    program.options.api = job.version == 1 ? Api::WebGl1 : Api::WebGl2;
    for (const NamedValues& uniform : job.uniforms) {
        program.uniforms[uniform.name] = to_words(uniform.values);
    }
    const Draw draw = {.attribute_count = 1, .vertices = to_words(job.attributes.at(0).values), .size = job.size};
    return to_picture(draw_program({.vertex = job.vertex, .fragment = job.fragment}, program, draw));
}

/// The source in Chromium, both translations there, and the linked SPIR-V on Vulkan.
void expect_everywhere(const BrowserDraw& job, const Picture& expected) {
    const Api api = job.version == 1 ? Api::WebGl1 : Api::WebGl2;
    const std::vector<Picture> pictures = draw_in_browser({job, translated(job, api, 1), translated(job, api, 2)});
    for (const Picture& picture : pictures) {
        SCOPED_TRACE(&picture - pictures.data());
        expect_same(picture, expected);
    }
    expect_same(draw_on_vulkan(job), pictures[0]);
}

constexpr const char* vulkan_vertex = R"(#version 450
    layout(location = 0) in vec4 position;
    layout(location = 3) out vec2 uv;
    layout(set = 1, binding = 0) uniform Scene { mat4 stretch; vec4 tint; } scene;
    void main() {
        vec4 stretched = scene.stretch * position;
        uv = (inverse(mat2(scene.stretch)) * stretched.xy) * 0.5 + 0.5;
        gl_Position = position;
    })";

constexpr const char* vulkan_fragment = R"(#version 450
    layout(location = 3) in vec2 uv;
    layout(location = 0) out vec4 color;
    layout(constant_id = 0) const int STEPS = 3;
    layout(set = 0, binding = 0) uniform texture2D picture;
    layout(set = 0, binding = 1) uniform sampler nearest;
    layout(set = 1, binding = 0) uniform Scene { mat4 stretch; vec4 tint; } scene;
    layout(push_constant) uniform Push { float step_size; } push;
    float stripe(int column) {
        switch (column % 3) {
            case 0: return 0.25;
            case 1: return 0.5;
            default: return 1.0;
        }
    }
    void main() {
        float sum = 0.0;
        for (int i = 0; i < STEPS; ++i) {
            sum += push.step_size;
        }
        color = scene.tint * vec4(texture(sampler2D(picture, nearest), uv).r, stripe(int(uv.x * 4.0)), sum, 1.0);
    })";

Color vulkan_color(unsigned column, unsigned row) {
    constexpr float reds[2][2] = {{0.2F, 0.4F}, {0.6F, 0.8F}};
    constexpr float stripes[] = {0.25F, 0.5F, 1.0F};
    return {reds[row / 2][column / 2], 0.5F * stripes[column % 3], 0.375F, 1};
}

TEST(WebGl, DrawsVulkanGlslInBothVersions) {
    SHEEN_SKIP_WITHOUT_BROWSER();
    const BrowserDraw source = {
        .vertex = vulkan_vertex,
        .fragment = vulkan_fragment,
        .attributes = {covering_triangle()},
        .uniforms = {{"push.step_size", {0.125F}}},
        .texture = {51, 0, 0, 255, 102, 0, 0, 255, 153, 0, 0, 255, 204, 0, 0, 255},
    };
    const std::vector<float> stretch = {2, 1, 0, 0, 0, 4, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const std::vector<float> tint = {1, 0.5F, 1, 1};
    BrowserDraw first = translated(source, Api::Vulkan, 1);
    first.uniforms.push_back({"scene.stretch", stretch});
    first.uniforms.push_back({"scene.tint", tint});
    BrowserDraw second = translated(source, Api::Vulkan, 2);
    second.blocks = {{"Scene", stretch}};
    second.blocks[0].values.insert(second.blocks[0].values.end(), tint.begin(), tint.end());
    for (const Picture& picture : draw_in_browser({first, second})) {
        expect_same(picture, paint(vulkan_color));
    }
}

TEST(WebGl, DrawsDesktopGlslInBothVersions) {
    SHEEN_SKIP_WITHOUT_BROWSER();
    const BrowserDraw source = {
        .vertex = R"(#version 120
            attribute vec4 position;
            varying vec2 uv;
            void main() { uv = position.xy / 2 + 0.5; gl_Position = position; })",
        .fragment = R"(#version 120
            varying vec2 uv;
            uniform float weights[3];
            void main() {
                float copy[3] = weights;
                mat2 swap = transpose(mat2(0, 1, 0.5, 0));
                gl_FragColor = vec4(swap * uv, copy[0] + copy[2], 1);
            })",
        .attributes = {covering_triangle()},
        .uniforms = {{"weights", {0.25F, 9, 0.5F}}},
    };
    const Picture expected = paint([](unsigned column, unsigned row) {
        return Color{centre(row), centre(column) / 2, 0.75F, 1};
    });
    for (const Picture& picture :
         draw_in_browser({translated(source, Api::OpenGl, 1), translated(source, Api::OpenGl, 2)})) {
        expect_same(picture, expected);
    }
}

TEST(WebGl, StagesMayDeclareInAnyOrder) {
    SHEEN_SKIP_WITHOUT_BROWSER();
    const BrowserDraw source = {
        .vertex = R"(
            attribute vec4 position;
            uniform float gain;
            uniform vec2 offset;
            uniform mat2 turn;
            varying float level[2];
            varying vec3 unread;
            varying vec2 uv;
            void main() {
                uv = position.xy * 0.5 + offset;
                level[0] = gain;
                level[1] = turn[0][1];
                unread = vec3(9.0);
                gl_Position = position;
            })",
        .fragment = R"(
            precision highp float;
            struct Light { vec3 color; float power; };
            varying vec2 uv;
            varying float level[2];
            uniform Light light;
            uniform mat2 turn;
            uniform float gain;
            void main() {
                gl_FragColor = vec4(turn * uv, level[0] * light.power + gain * light.color.b, level[1]);
            })",
        .attributes = {covering_triangle()},
        .uniforms = {{"gain", {0.25F}},
                     {"offset", {0.5F, 0.5F}},
                     {"turn", {0, 1, 0.5F, 0}},
                     {"light.color", {0, 0, 1}},
                     {"light.power", {2}}},
    };
    expect_everywhere(source, paint([](unsigned column, unsigned row) {
                          return Color{centre(row) / 2, centre(column), 0.75F, 1};
                      }));
}

TEST(WebGl, TheSecondVersionMayToo) {
    SHEEN_SKIP_WITHOUT_BROWSER();
    const BrowserDraw source = {
        .version = 2,
        .vertex = R"(#version 300 es
            in vec4 position;
            uniform vec4 shades;
            uniform float bias;
            out mat2 frame;
            out vec2 uv;
            out float lift;
            void main() {
                frame = mat2(shades);
                uv = position.xy * 0.5 + 0.5;
                lift = bias;
                gl_Position = position;
            })",
        .fragment = R"(#version 300 es
            precision highp float;
            uniform float bias;
            uniform vec4 shades;
            in float lift;
            in vec2 uv;
            in mat2 frame;
            out vec4 color;
            void main() {
                color = vec4(uv.y + lift - bias, frame[1].x, gl_FragCoord.y * shades.x, shades.w);
            })",
        .attributes = {covering_triangle()},
        .uniforms = {{"shades", {0.125F, 0.25F, 0.5F, 1}}, {"bias", {3}}},
    };
    expect_everywhere(source, paint([](unsigned /*column*/, unsigned row) {
                          return Color{centre(row), 0.5F, centre(row) / 2, 1};
                      }));
}

TEST(WebGl, WhatIsNotSetIsZero) {
    SHEEN_SKIP_WITHOUT_BROWSER();
    const BrowserDraw source = {
        .vertex = R"(
            attribute vec4 position;
            varying vec2 partly_set;
            void main() { partly_set.x = 0.25; gl_Position = position; })",
        .fragment = R"(
            precision highp float;
            struct Pair { float first; vec2 second[2]; };
            varying vec2 partly_set;
            float total;
            void main() {
                Pair pair;
                float sum;
                for (int i = 0; i < 3; ++i) {
                    float fresh;
                    fresh += 0.125;
                    sum += fresh;
                }
                total += 0.5;
                gl_FragColor.rg = vec2(sum, total + pair.first + pair.second[1].y);
                gl_FragColor.a = partly_set.x + partly_set.y;
            })",
        .attributes = {covering_triangle()},
    };
    expect_everywhere(source, paint([](unsigned /*column*/, unsigned /*row*/) {
                          return Color{0.375F, 0.5F, 0, 0.25F};
                      }));
}

TEST(WebGl, AnIndexOutOfRangeIsClamped) {
    SHEEN_SKIP_WITHOUT_BROWSER();
    const BrowserDraw source = {
        .vertex = R"(
            attribute vec4 position;
            uniform float before;
            uniform float values[3];
            uniform float after;
            uniform vec2 indices;
            varying vec3 picked;
            void main() {
                picked = vec3(values[int(indices.x)], values[int(indices.y)], before + after);
                gl_Position = position;
            })",
        .fragment = "varying highp vec3 picked; void main() { gl_FragColor = vec4(picked, 1.0); }",
        .attributes = {covering_triangle()},
        .uniforms = {{"before", {0.5F}}, {"values", {0.25F, 0.5F, 0.75F}}, {"after", {0.5F}}, {"indices", {-1, 3}}},
    };
    expect_everywhere(source, paint([](unsigned /*column*/, unsigned /*row*/) { return Color{0.25F, 0.75F, 1, 1}; }));
}

}  // namespace
}  // namespace sheen::execution
