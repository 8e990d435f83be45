#version 430
uniform float gain = 1.0;
layout(location = 2) uniform vec4 tints[2];
layout(binding = 1) uniform sampler2D map;
layout(std140) uniform Camera { mat4 view; };
uniform Fog { float density; };
void main() {}
