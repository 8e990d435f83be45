#version 450
layout(local_size_x = 1) in;
precise Bare { float a; };
layout(binding = 0) uniform Twice { float b; } first;
layout(binding = 1) buffer Twice { float c; } other_interface;
layout(binding = 2) uniform Twice { float d; } second;
layout(binding = 3) uniform Opaque { sampler2D image; flat float e; };
layout(binding = 4, std430) uniform Tight { float f; };
layout(binding = 5) uniform Grid { float g; } grid[2][2];
layout(push_constant, set = 1) uniform Push { float h; } pushes[2];
layout(push_constant) uniform Again { float i; };
layout(binding = 6) buffer Overlap { vec4 j; layout(offset = 8) float k; };
layout(binding = 7) buffer Endless { layout(offset = 64) float l; layout(offset = 0) float m[]; };
layout(binding = 8) uniform Huge { layout(offset = 0x7FFFFFF0) float n[0x8000001]; };
layout(binding = 9, std430) buffer Odd { layout(offset = 4) vec2 o; };
void main() {}
