#version 300 es
// VERB: check
// FLAGS: --api webgl2
layout(location = 13) in mat4 transform;
out int count;
flat out uint fine;
layout(location = 0) out vec4 placed;
void main() {}
