#version 450
// VERB: check
// FLAGS: --link location_taken.vert.glsl
in vec4 absent;
out vec4 color;
void main() { color = absent; }
