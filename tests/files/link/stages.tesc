// VERB: check
// FLAGS: --api gl plain.frag.glsl
#version 400
layout(vertices = 3) out;
void main() {}
