#version 450
// VERB: check
// FLAGS: --link location_taken.vert.glsl
layout(location = 0) in vec4 other;
in vec4 place;
void main() {}
