#version 450
// FLAGS: --api gl
layout(location = 0) in dvec4 wide;
layout(location = 1) in vec4 next;
layout(location = 2, component = 0) in vec2 low;
layout(location = 2, component = 2) in vec2 high;
void main() {}
