#version 450
// VERB: reflect
// FLAGS: --link namesakes.vert.glsl
uniform sampler2D heights;
uniform sampler nearest;
void main() {}
