// VERB: reflect
// FLAGS: truncated.glsl
#version 450
void main() {}
