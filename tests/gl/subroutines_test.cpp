// A translated subroutine uniform is a `uint` that selects a function by its index.

#include "harness/program.h"

namespace {

using Subroutines = gl::Test;

constexpr const char* vertex = R"(#version 430
    in vec4 corner;
    void main() { gl_Position = corner; })";

// The indices are 1, 0 and 5, and `doubled` is of both types.
constexpr const char* fragment = R"(#version 430
    subroutine float Step(inout float value);
    subroutine float Other(inout float value);
    layout(index = 1) subroutine(Step) float raised(inout float value) { value += 3.0; return 10.0; }
    layout(index = 0) subroutine(Step, Other) float doubled(inout float value) { value *= 2.0; return 20.0; }
    layout(index = 5) subroutine(Step) float negated(inout float value) { value = -value; return 30.0; }
    layout(location = 0) subroutine uniform Step steps[2];
    out vec4 color;
    void main() {
        float value = 1.0;
        for (int index = 0; index < steps.length(); ++index) {
            color[index] = steps[index](value);
        }
        color.zw = vec2(value, 1.0);
    })";

gl::Program translated(const std::string& fragment_text) {
    sheen::CompileOptions options;
    options.api = sheen::Api::OpenGl;
    options.target = sheen::Target::Glsl330;
    return gl::Program(gl::translate({{"a.vert", vertex}, {"a.frag", fragment_text}}, options));
}

TEST_F(Subroutines, AreSelectedByIndex) {
    gl::Program program = translated(fragment);
    ASSERT_TRUE(program.is_linked()) << program.log();
    program.set_uniform("steps", {1, 0});
    EXPECT_EQ(program.draw()[0], (gl::Pixel{10, 20, 8, 1}));
    program.set_uniform("steps", {0, 5});
    EXPECT_EQ(program.draw()[0], (gl::Pixel{20, 30, -2, 1}));
}

TEST_F(Subroutines, TakeTheLowestFreeIndex) {
    gl::Program program = translated(R"(#version 430
        subroutine float Value();
        subroutine(Value) float first() { return 1.0; }
        layout(index = 1) subroutine(Value) float second() { return 2.0; }
        subroutine(Value) float third() { return 3.0; }
        subroutine(Value) float last() { return 4.0; }
        subroutine uniform Value values[4];
        out vec4 color;
        void main() { color = vec4(values[0](), values[1](), values[2](), values[3]()); })");
    ASSERT_TRUE(program.is_linked()) << program.log();
    program.set_uniform("values", {0, 1, 2, 99});
    EXPECT_EQ(program.draw()[0], (gl::Pixel{1, 2, 3, 4}));
}

}  // namespace
