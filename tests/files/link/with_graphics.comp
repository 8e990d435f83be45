// VERB: reflect
// FLAGS: --api gl --link plain.frag.glsl
#version 430
layout(local_size_x = 1) in;
void main() {}
