#version 450
// FLAGS: --to wgsl
layout(location = 0, index = 0) out vec3 color;
layout(location = 0, index = 1) out vec4 factor;
void main() {
    color = vec3(1.0);
    factor = vec4(0.5);
}
