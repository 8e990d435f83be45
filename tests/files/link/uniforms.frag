// VERB: check
// FLAGS: --api gl uniforms.vert.glsl
#version 430
uniform float gain = 2.0;
layout(location = 3) uniform float glow;
layout(binding = 2) uniform sampler2D map;
layout(std140, row_major) uniform Camera { mat4 view; };
uniform float density;
void main() {}
