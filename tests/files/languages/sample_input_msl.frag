#version 450
// FLAGS: --to msl
layout(location = 0) sample in vec4 tint;
layout(location = 0) out vec4 color;

void main() {
    color = tint * gl_FragCoord.x;
}
