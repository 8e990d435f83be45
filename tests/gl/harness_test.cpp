// The harness on sources that sheen has not touched, so that a fault in it is not taken for one of sheen's.

#include "harness/program.h"

namespace {

using Harness = gl::Test;

TEST_F(Harness, DrawsInEachKindOfContext) {
    for (const std::string head : {"#version 130\n", "#version 460\n", "#version 300 es\nprecision highp float;\n"}) {
        gl::Program program({
            {"a.vert", head + "in vec4 corner; out vec2 uv; void main() { uv = corner.xy; gl_Position = corner; }"},
            {"a.frag", head + "in vec2 uv; uniform mat2 turn; uniform sampler2D map; out vec4 color;"
                              "void main() { color = vec4(turn * uv, texture(map, uv).xy); }"},
        });
        ASSERT_TRUE(program.is_linked()) << program.log();
        program.set_uniform("turn", {0, 2, 4, 0});
        program.set_texture("map", 1, {{5, 6, 7, 8}});
        EXPECT_EQ(program.draw(2, 1), (std::vector<gl::Pixel>{{0, -1, 5, 6}, {0, 1, 5, 6}})) << head;
    }
}

TEST_F(Harness, Dispatches) {
    for (const std::string head : {"#version 430\n", "#version 310 es\n"}) {
        gl::Program program({{"a.comp", head + R"(
            layout(local_size_x = 1) in;
            layout(std140) uniform Scale { int scale; };
            layout(std430, binding = 2) buffer Data { int values[]; };
            void main() { values[gl_WorkGroupID.x] *= scale; })"}});
        ASSERT_TRUE(program.is_linked()) << program.log();
        program.set_block<int>("Scale", {3, 0, 0, 0});
        program.set_block<int>("Data", {1, 2});
        program.dispatch(2);
        EXPECT_EQ(program.read_block<int>("Data"), (std::vector<int>{3, 6})) << head;
    }
}

}  // namespace
