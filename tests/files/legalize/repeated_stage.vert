#version 450
// VERB: check
// FLAGS: --link location_taken.vert.glsl
void main() {}
