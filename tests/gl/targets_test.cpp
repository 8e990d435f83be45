// Every GLSL target's output, compiled, linked and drawn by the driver.

#include "harness/program.h"

namespace {

using sheen::Api;
using sheen::Target;

constexpr Target all_targets[] = {Target::Glsl330, Target::Glsl400, Target::Glsl410, Target::Glsl420,
                                  Target::Glsl430, Target::Glsl440, Target::Glsl450, Target::Glsl460,
                                  Target::Essl100, Target::Essl300, Target::Essl310, Target::Essl320};

const std::vector<gl::Pixel> texels = {{1, 2, 3, 4}, {5, 6, 7, 8}};

/// Each pair of sources draws `texels`, times 2 and plus `tint` three times.
void expect_drawn_by_all(const std::vector<gl::Shader>& shaders, Api api, const std::string& tint) {
    for (const Target target : all_targets) {
        gl::Program program(gl::translate(shaders, {.api = api, .target = target}));
        ASSERT_TRUE(program.is_linked()) << program.log();
        program.set_uniform(tint, {1, 0, 2, 0});
        program.set_texture("map", 2, texels);
        EXPECT_EQ(program.draw(2, 1), (std::vector<gl::Pixel>{{5, 4, 12, 8}, {13, 12, 20, 16}})) << program.log();
    }
}

using Targets = gl::Test;

TEST_F(Targets, FromTheOldestVersions) {
    const std::string vertex = R"(
        attribute vec4 corner; varying vec2 uv;
        void main() { uv = corner.xy * 0.5 + 0.5; gl_Position = corner; })";
    const std::string fragment = R"(
        struct Look { vec4 tint; };
        uniform Look look; uniform sampler2D map; varying vec2 uv;
        void double_up(inout vec4 value) { value *= 2.0; }
        void main() {
            vec4 sum = texture2D(map, uv);
            double_up(sum);
            for (int i = 0; i < 3; i++) { sum += look.tint; }
            if (uv.x > 2.0) { discard; }
            gl_FragColor = sum;
        })";
    const std::string es = "#version 100\nprecision highp float; precision highp sampler2D;";
    expect_drawn_by_all({{"a.vert", vertex}, {"a.frag", fragment}}, Api::OpenGl, "look.tint");
    expect_drawn_by_all({{"a.vert", es + vertex}, {"a.frag", es + fragment}}, Api::OpenGl, "look.tint");
    expect_drawn_by_all({{"a.vert", es + vertex}, {"a.frag", es + fragment}}, Api::WebGl1, "look.tint");
}

TEST_F(Targets, FromLaterVersions) {
    const std::string vertex = R"(
        layout(location = 0) in vec4 corner; out vec2 uv;
        void main() { uv = corner.xy * 0.5 + 0.5; gl_Position = corner; })";
    const std::string fragment = R"(
        uniform vec4 tint; uniform sampler2D map; in vec2 uv; out vec4 color;
        void main() {
            color = mat4(2.0) * texture(map, uv);
            for (int i = 0; i < 3; ++i) { color += tint; }
        })";
    for (const std::string head :
         {"#version 330\n", "#version 460\n", "#version 300 es\nprecision highp float; precision highp sampler2D;"}) {
        expect_drawn_by_all({{"a.vert", head + vertex}, {"a.frag", head + fragment}}, Api::OpenGl, "tint");
    }
}

TEST_F(Targets, FromVulkan) {
    expect_drawn_by_all({{"a.vert", R"(#version 450
            layout(location = 0) in vec4 corner; layout(location = 0) out vec2 uv;
            void main() { uv = corner.xy * 0.5 + 0.5; gl_Position = corner; })"},
                         {"a.frag", R"(#version 450
            layout(constant_id = 0) const int COUNT = 3;
            layout(push_constant) uniform Push { vec4 tint; } push;
            layout(binding = 0) uniform sampler2D map;
            layout(location = 0) in vec2 uv; layout(location = 0) out vec4 color;
            void main() {
                color = 2 * texture(map, uv);
                for (int i = 0; i < COUNT; ++i) { color += push.tint; }
            })"}},
                        Api::Vulkan, "push.tint");
}

TEST_F(Targets, AllGraphicsStages) {
    const std::vector<gl::Shader> shaders = {
        {"a.vert", R"(#version 400
            in vec4 corner; out Stage { float level; } next;
            void main() { next.level = 1.0; gl_Position = corner; })"},
        {"a.tesc", R"(#version 400
            layout(vertices = 3) out; in Stage { float level; } before[]; patch out float total;
            void main() {
                gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
                total = before[0].level + before[1].level;
                gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = gl_TessLevelOuter[2] = gl_TessLevelInner[0] = 1.0;
            })"},
        {"a.tese", R"(#version 400
            layout(triangles) in; patch in float total; out float tripled;
            void main() {
                tripled = 3.0 * total;
                gl_Position = mat3x4(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position) * gl_TessCoord;
            })"},
        {"a.geom", R"(#version 400
            layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
            in float tripled[]; flat out float shade;
            void main() {
                for (int i = 0; i < 3; i++) {
                    shade = tripled[i] + 1.0; gl_Position = gl_in[i].gl_Position; EmitVertex();
                }
            })"},
        {"a.frag", "#version 400\nflat in float shade; out vec4 color; void main() { color = vec4(shade); }"},
    };
    for (const Target target : all_targets) {
        if ((target >= Target::Glsl400 && target <= Target::Glsl460) || target == Target::Essl320) {
            gl::Program program(gl::translate(shaders, {.api = Api::OpenGl, .target = target}));
            ASSERT_TRUE(program.is_linked()) << program.log();
            EXPECT_EQ(program.draw()[0], (gl::Pixel{7, 7, 7, 7})) << program.log();
        }
    }
}

TEST_F(Targets, Compute) {
    const gl::Shader shader = {"a.comp", R"(#version 450
        layout(local_size_x = 2) in;
        layout(binding = 1) buffer Data { uint total; uint values[]; };
        shared uint swapped[2];
        void main() {
            uint i = gl_LocalInvocationIndex;
            swapped[1 - i] = values[i];
            barrier();
            values[i] = swapped[i];
            atomicAdd(total, swapped[i] + values.length());
        })"};
    for (const Target target : all_targets) {
        if ((target >= Target::Glsl430 && target <= Target::Glsl460) || target >= Target::Essl310) {
            gl::Program program(gl::translate({shader}, {.target = target}));
            ASSERT_TRUE(program.is_linked()) << program.log();
            program.set_block<uint32_t>("Data", {0, 10, 20});
            program.dispatch();
            EXPECT_EQ(program.read_block<uint32_t>("Data"), (std::vector<uint32_t>{34, 20, 10})) << program.log();
        }
    }
}

}  // namespace
