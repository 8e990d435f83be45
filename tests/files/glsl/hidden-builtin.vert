#version 330
// FLAGS: --api gl --to glsl330
in vec2 corner;

float reach() {
    return length(corner);
}

uniform float length;

void main() {
    gl_Position = vec4(reach() * length);
}
