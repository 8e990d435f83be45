#version 330
// FLAGS: --api gl
// SHOW: Location|Index
layout(location = 0, index = 1) out vec4 factor;
out vec4 color;
void main() {
    color = vec4(1);
    factor = vec4(0.5);
}
