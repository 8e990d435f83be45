#version 310 es
// VERB: check
// FLAGS: --api gl
layout(local_size_x = 1) in;
writeonly uniform highp image2D formatless;
buffer Grid { float cell; } grids[2][2];
layout(BINDING = 1) uniform highp sampler2D shouted;
layout(std140) uniform Block { layout(offset = 16) vec4 member; };
