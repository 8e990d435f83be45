// VERB: check
// FLAGS: --api webgl2
#version 300 es
void main() {}
