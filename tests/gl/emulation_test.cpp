// What the GLSL writer rewrites for a target that lacks it must give the values that the original does.

#include "harness/program.h"

namespace {

using sheen::Target;

const std::string vertex = R"(#version 450
    layout(location = 0) in vec4 corner;
    void main() { gl_Position = corner; })";

std::vector<gl::Shader> translate(const std::string& declarations, const std::string& body, Target target) {
    const std::string fragment =
        "#version 450\nlayout(location = 0) out vec4 color;\n" + declarations + "\nvoid main() {" + body + "}";
    return gl::translate({{"a.vert", vertex}, {"a.frag", fragment}}, {.target = target});
}

struct Case {
    std::vector<double> input;
    gl::Pixel expected;
};

/// `body` makes `color` from the `vec4 x`.
void expect_values(Target target, const std::string& body, const std::vector<Case>& cases, float tolerance = 0) {
    gl::Program program(translate("layout(push_constant) uniform Push { vec4 x; };", body, target));
    ASSERT_TRUE(program.is_linked()) << program.log();
    for (const Case& one : cases) {
        program.set_uniform("x", one.input);
        const gl::Pixel drawn = program.draw()[0];
        for (size_t index = 0; index < drawn.size(); ++index) {
            EXPECT_NEAR(drawn[index], one.expected[index], tolerance) << one.input[0] << ' ' << index << program.log();
        }
    }
}

using Emulation = gl::Test;

TEST_F(Emulation, Rounding) {
    expect_values(Target::Essl100, "color = roundEven(x);",
                  {{{0.5, 1.5, 2.5, -3.5}, {0, 2, 2, -4}},
                   {{0.49999997, 8388609, -1.25, 0.75}, {0, 8388609, -1, 1}},
                   {{1, 2, -3, 2.75}, {1, 2, -3, 3}}});
    expect_values(Target::Essl100, "color = trunc(x);", {{{1.75, -1.75, 0.25, 3}, {1, -1, 0, 3}}});
    expect_values(Target::Essl100, "color.xy = modf(x.xy, color.zw);", {{{2.25, -3.5, 0, 0}, {0.25, -0.5, 2, -3}}});
}

TEST_F(Emulation, HyperbolicFunctions) {
    expect_values(Target::Essl100, "color = vec4(sinh(x.x), cosh(x.y), tanh(x.zw));",
                  {{{1, -2, -0.5, 500}, {1.175201F, 3.762196F, -0.462117F, 1}}}, 1e-5F);
    expect_values(Target::Essl100, "color = vec4(asinh(x.xy), acosh(x.z), atanh(x.w));",
                  {{{1, -100, 2, 0.5}, {0.881374F, -5.298342F, 1.316958F, 0.549306F}}}, 1e-5F);
}

TEST_F(Emulation, Classification) {
    expect_values(Target::Essl100, "color = vec4(isinf(x.xy / x.zw), isnan(x.xy / x.zw));",
                  {{{-1, 0, 0, 0}, {1, 0, 0, 1}}, {{3e38, 1, 1, 1}, {0, 0, 0, 0}}});
}

TEST_F(Emulation, Matrices) {
    const std::vector<double> input = {1, 2, 3, 4};
    expect_values(Target::Essl100, "color = vec4(transpose(mat2(x)));", {{input, {1, 3, 2, 4}}});
    expect_values(Target::Essl100, "color = vec4(outerProduct(x.xy, x.zw));", {{input, {3, 6, 4, 8}}});
    expect_values(Target::Essl100, "color = vec4(inverse(mat2(x)));", {{input, {-2, 1, 1.5, -0.5}}});
    const std::string large = "mat4 m = mat4(x, x.yxwz * x, x.wxxy, x.zzyx + 1.0);";
    expect_values(Target::Essl100, large + "color = inverse(m) * (m * x);", {{input, {1, 2, 3, 4}}}, 1e-4F);
    expect_values(Target::Essl100, large + "color = vec4(inverse(mat3(m)) * (mat3(m) * x.xyz), determinant(mat3(m)));",
                  {{input, {1, 2, 3, 64}}}, 1e-4F);
}

TEST_F(Emulation, Integers) {
    const std::string start = "ivec4 n = ivec4(x);";
    expect_values(Target::Essl100, start + "color = vec4(abs(n.xy), sign(n.zw));",
                  {{{-3, 4, -7, 0}, {3, 4, -1, 0}}, {{0, -1, 9, 1}, {0, 1, 1, 1}}});
    expect_values(Target::Essl100, start + "color = vec4(min(n.xy, n.z), max(n.xy, n.zw));",
                  {{{-3, 4, 1, 5}, {-3, 1, 1, 5}}});
    expect_values(Target::Essl100, start + "color = vec4(clamp(n.xy, n.z, n.w), clamp(n.x, -2, 6), n.y % n.w);",
                  {{{-3, 17, 1, 5}, {1, 5, -2, 2}}, {{9, 3, 2, 10}, {9, 3, 6, 3}}});
}

TEST_F(Emulation, Bits) {
    const std::string start = "ivec4 n = ivec4(x);";
    expect_values(Target::Essl300, start + "color = vec4(bitCount(n));", {{{0, -1, 13, 65536}, {0, 32, 3, 1}}});
    expect_values(Target::Essl300, start + "color = vec4(findLSB(n));", {{{0, -1, 12, -2147483648.0}, {-1, 0, 2, 31}}});
    expect_values(Target::Essl300, start + "color = vec4(findMSB(n.xyz), findMSB(uint(n.w)));",
                  {{{0, -1, -9, -1}, {-1, -1, 3, 31}}, {{5, 1, 256, 0}, {2, 0, 8, -1}}});
    expect_values(
        Target::Essl300, start + R"(color = vec4(bitfieldExtract(n.x, n.y, n.z), bitfieldExtract(uint(n.x), n.y, n.z),
                      bitfieldInsert(n.x, n.w, n.y, n.z), bitfieldReverse(uint(n.w)) >> 24);)",
        {{{0x6D, 2, 4, 3}, {-5, 11, 0x4D, 192}}, {{7, 1, 0, 1}, {0, 0, 7, 128}}, {{7, 0, 32, 2}, {7, 7, 2, 64}}});
    expect_values(Target::Essl300, "color = fma(x, x.wzyx, vec4(1.0));", {{{1, 2, 3, 4}, {5, 7, 7, 5}}});
}

TEST_F(Emulation, Switches) {
    const std::string body = R"(
        color = vec4(0.0);
        switch (int(x.x)) { default: color.x = 9.0; break; case 1: case 2: color.x = 1.0; break; case 3: color.x = 3.0; }
        for (int i = 0; i < 2; i++) {
            switch (int(x.x) + i) {
                case 1: color.y += 1.0;
                default: color.y += 10.0; if (x.y > 0.0) { break; }
                case 2: color.y += 100.0; break;
                case 4: continue;
            }
            color.z += 1.0;
        })";
    expect_values(Target::Essl100, body,
                  {{{1, 0, 0, 0}, {1, 211, 2, 0}},
                   {{1, 1, 0, 0}, {1, 111, 2, 0}},
                   {{3, 0, 0, 0}, {3, 110, 1, 0}},
                   {{4, 1, 0, 0}, {9, 10, 1, 0}}});
}

TEST_F(Emulation, ArrayValues) {
    const std::string body = R"(
        struct Row { float cells[2]; };
        float pair[2] = float[](x.x, x.y);
        Row row = Row(pair);
        pair = float[](pair[1], pair[0]);
        float many[12];
        for (int i = 0; i < 12; i++) { many[i] = x.z * float(i); }
        float copy[12] = many;
        many[11] = 0.0;
        color = vec4(pair[0] * 10.0 + pair[1], row.cells[0], row.cells == pair, copy[11]);)";
    expect_values(Target::Essl100, body, {{{1, 2, 3, 0}, {21, 1, 0, 33}}, {{4, 4, 1, 0}, {44, 4, 1, 11}}});
}

TEST_F(Emulation, BlocksKeepTheirBytes) {
    const std::string block = R"(layout(binding = 0) uniform Block {
        layout(offset = 100) float last;
        layout(offset = 8) bool is_set;
        layout(offset = 48, row_major) mat2 turn;
    };)";
    std::vector<float> words(28);
    words[2] = 1;
    words[13] = 2;
    words[16] = 3;
    words[25] = 4;
    for (const Target target : {Target::Glsl330, Target::Glsl450, Target::Essl300}) {
        gl::Program program(translate(block, "color = vec4(is_set, turn[1][0], turn[0][1], last);", target));
        ASSERT_TRUE(program.is_linked()) << program.log();
        program.set_block("Block", words);
        EXPECT_EQ(program.draw()[0], (gl::Pixel{1, 2, 3, 4})) << program.log();
    }
}

TEST_F(Emulation, SamplersAndSubpassInputs) {
    const std::string declarations = R"(
        layout(binding = 0) uniform texture2D maps[2];
        layout(binding = 1) uniform sampler how;
        layout(binding = 2, input_attachment_index = 0) uniform subpassInput previous;
        vec4 look(sampler with, texture2D map) { return texture(sampler2D(map, with), vec2(0.5)); })";
    for (const Target target : {Target::Glsl450, Target::Essl300}) {
        gl::Program program(translate(
            declarations, "color = look(how, maps[1]) - look(how, maps[0]) + subpassLoad(previous);", target));
        ASSERT_TRUE(program.is_linked()) << program.log();
        program.set_texture("maps_how[0]", 1, {{1, 1, 1, 1}});
        program.set_texture("maps_how[1]", 1, {{2, 3, 4, 5}});
        program.set_texture("previous", 2, {{10, 0, 0, 0}, {20, 0, 0, 0}});
        EXPECT_EQ(program.draw(2, 1), (std::vector<gl::Pixel>{{11, 2, 3, 4}, {21, 2, 3, 4}})) << program.log();
    }
}

TEST_F(Emulation, AMacroOverridesASpecializationConstant) {
    std::vector<gl::Shader> shaders =
        translate("layout(constant_id = 3) const int COUNT = 2; const int TWICE = COUNT * 2;",
                  "float cells[TWICE]; color = vec4(COUNT, TWICE, cells.length(), 0);", Target::Glsl330);
    EXPECT_EQ(gl::Program(shaders).draw()[0], (gl::Pixel{2, 4, 4, 0}));
    shaders[1].text.insert(shaders[1].text.find('\n') + 1, "#define COUNT 5\n");
    EXPECT_EQ(gl::Program(shaders).draw()[0], (gl::Pixel{5, 10, 10, 0}));
}

TEST_F(Emulation, InstancesCountFromAUniform) {
    const std::vector<gl::Shader> shaders = {{"a.vert", R"(#version 450
            layout(location = 0) in vec4 corner; layout(location = 0) out int instance;
            void main() { instance = gl_InstanceIndex; gl_Position = corner; })"},
                                             {"a.frag", R"(#version 450
            layout(location = 0) flat in int instance; layout(location = 0) out vec4 color;
            void main() { color = vec4(instance); })"}};
    gl::Program program(gl::translate(shaders, {.target = Target::Essl300}));
    ASSERT_TRUE(program.is_linked()) << program.log();
    program.set_uniform("sheen_BaseInstance", {7});
    EXPECT_EQ(program.draw()[0], (gl::Pixel{7, 7, 7, 7}));
}

TEST_F(Emulation, StagesMeetByLocationOrByBlock) {
    const auto expect_drawn = [](const std::string& outputs, const std::string& inputs, Target target) {
        gl::Program program(gl::translate(
            {{"a.vert", "#version 450\nlayout(location = 0) in vec4 corner;" + outputs +
                            "void main() { first = vec2(1, 2); second = vec2(3, 4); gl_Position = corner; }"},
             {"a.frag", "#version 450\nlayout(location = 0) out vec4 color;" + inputs}},
            {.target = target}));
        ASSERT_TRUE(program.is_linked()) << program.log();
        EXPECT_EQ(program.draw()[0], (gl::Pixel{1, 2, 3, 4})) << program.log();
    };
    expect_drawn("layout(location = 0) out vec2 first; layout(location = 1) out vec2 second;",
                 "layout(location = 1) in vec2 first; layout(location = 0) in vec2 second; void main() { color = "
                 "vec4(second, first); }",
                 Target::Glsl330);
    for (const Target target : {Target::Essl100, Target::Essl300}) {
        expect_drawn("layout(location = 0) out Pair { vec2 first; vec2 second; };",
                     "layout(location = 0) in Pair { vec2 first; vec2 second; } pair; void main() { color = "
                     "vec4(pair.first, pair.second); }",
                     target);
    }
}

}  // namespace
