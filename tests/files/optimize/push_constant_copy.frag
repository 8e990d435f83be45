#version 450
// FLAGS: -O --target-env=vulkan1.2
// SHOW: OpAccessChain
// The index need not be uniform, so it must stay on the copy.
layout(push_constant) uniform Palette { vec4 colors[4]; };
layout(location = 0) flat in int index;
layout(location = 0) out vec4 color;
void main() {
    vec4 copy[4] = colors;
    color = copy[index];
}
