// VERB: check
// FLAGS: --api gl old.vert.glsl
#version 100
void main() {}
