#version 310 es
// FLAGS: --target-env=opengl
layout(local_size_x = 1) in;
layout(binding = 0) uniform mediump atomic_uint counter;
void main() {}
