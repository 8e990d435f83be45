// The built-ins of the compatibility profile, as the driver runs them and as sheen translates them.

#include "harness/program.h"

namespace {

using sheen::Target;

using Builtins = gl::Test;

TEST_F(Builtins, FixedVaryingsAndOldLookupsDrawAsTheirSourceDoes) {
    const char* vertex = R"(#version 120
        attribute vec4 corner;
        varying vec4 gl_TexCoord[4];
        void main() {
            gl_Position = corner;
            gl_BackColor = vec4(1);
            gl_FrontColor = vec4(0.25);
            gl_FrontSecondaryColor = vec4(0.5);
            gl_FogFragCoord = 4.0;
            gl_TexCoord[3] = vec4(3, 1, 0, 4);
        })";
    const char* fragment = R"(#version 120
        uniform sampler2D map;
        void main() {
            float texel = texture2DProj(map, gl_TexCoord[3]).g;
            gl_FragData[0] = vec4(gl_Color.r, gl_SecondaryColor.g, texel, gl_FogFragCoord * gl_DepthRange.diff);
        })";
    const std::vector<gl::Shader> sources = {{"a.vert", vertex}, {"a.frag", fragment}};
    std::vector<std::vector<gl::Shader>> programs = {sources};
    for (const Target target : {Target::Glsl330, Target::Glsl460, Target::Essl100, Target::Essl300}) {
        programs.push_back(gl::translate(sources, {.api = sheen::Api::OpenGl, .target = target}));
    }
    for (const std::vector<gl::Shader>& shaders : programs) {
        gl::Program program(shaders);
        ASSERT_TRUE(program.is_linked()) << program.log();
        program.set_texture("map", 2, {{1, 2, 3, 4}, {5, 6, 7, 8}});
        EXPECT_EQ(program.draw()[0], (gl::Pixel{0.25, 0.5, 6, 4})) << program.log();
    }
}

}  // namespace
