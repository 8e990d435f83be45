#version 450
// FLAGS: --to msl
// A write is followed by a fence if the image is also read.
layout(binding = 0, r32f) uniform image2D both;
layout(binding = 1, r32f) uniform image2D written;
void main() {
    imageStore(both, ivec2(0), vec4(1.0));
    imageStore(written, ivec2(0), imageLoad(both, ivec2(0)));
}
