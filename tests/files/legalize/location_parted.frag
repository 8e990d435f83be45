#version 450
// VERB: reflect
// FLAGS: --api gl --link location_parted.vert.glsl
// Under OpenGL's rules, 'tint' reads 'sent', 'kept' reads 'spare', and the namesakes meet nothing.
layout(location = 0) in vec4 tint;
layout(location = 2) in vec2 turn;
layout(location = 3) in vec2 shift;
layout(location = 5) in vec4 kept;
in vec4 spare;
out vec4 color;
void main() {
    color = tint + kept;
}
