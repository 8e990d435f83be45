#version 310 es
// FLAGS: --api gl
layout(local_size_x = 1) in;
layout(r32f, binding = 0) uniform highp image2D targets[2];
uniform int which;

void main() {
    int[];
    float precise;
    float dmat2;
    imageStore(targets[which], ivec2(0), vec4(0));
}
