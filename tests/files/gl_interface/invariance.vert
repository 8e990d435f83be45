#version 130
// FLAGS: --api gl
// SHOW: Invariant
invariant out vec4 declared;
out vec4 afterwards;
out vec4 varies;
invariant afterwards, gl_Position;
void main() {}
