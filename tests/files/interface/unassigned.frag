#version 450
in vec4 color;
in Surface { vec2 uv; };
uniform sampler2D image;
buffer Counts { uint counts[]; };
layout(push_constant) uniform Push { float scale; };
void main() {}
