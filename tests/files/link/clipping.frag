// VERB: check
// FLAGS: --api gl old.vert.glsl
#version 430
out float color;
void main() { color = gl_ClipDistance[0]; }
