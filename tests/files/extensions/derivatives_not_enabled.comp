#version 450
layout(binding = 0) uniform sampler2D plane;
void main() {
    dFdx(1.0);
    texture(plane, vec2(0), 1.0);
}
