#version 450
// FLAGS: --to glsl460
#extension GL_EXT_scalar_block_layout : require
layout(constant_id = 0) const int COUNT = 2;
layout(binding = 0, scalar) buffer Tight { vec3 points[4]; };
layout(binding = 1, std430) uniform Dense { float weights[4]; };
layout(binding = 2) buffer Computed { float values[COUNT + 1]; float after; };
layout(binding = 3, scalar) buffer Harmless { vec4 whole; float last; };

void main() {}
