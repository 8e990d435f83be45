#version 430
// FLAGS: --api gl
// SHOW: OpName|OpSwitch|OpFunctionCall
subroutine vec4 Shade(sampler2D, inout float);
subroutine void Step();
subroutine(Shade) vec4 takes_one(sampler2D image, inout float level) { return texture(image, vec2(level++)); }
layout(index = 0) subroutine(Shade) vec4 takes_zero(sampler2D image, inout float level) { return vec4(level); }
subroutine(Shade, Shade) vec4 takes_two(sampler2D image, inout float level) { return vec4(0); }
subroutine(Step) void only() {}
subroutine uniform Shade shades[2];
subroutine uniform Step step_once;
uniform sampler2D image;
out vec4 color;
void main() {
    float level = 0.0;
    step_once();
    for (int index = 0; index < shades.length(); ++index) {
        color = shades[index](image, level);
    }
}
