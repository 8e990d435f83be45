#version 330
// FLAGS: --api gl
layout(location = 0) out vec4 first;
layout(location = 0) out vec4 second;
layout(location = 100000) out vec4 far;
void main() {}
