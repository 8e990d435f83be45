#version 120
// VERB: check
// FLAGS: --api gl
#extension GL_ARB_explicit_attrib_location : require
#extension GL_ARB_uniform_buffer_object : require
layout(location = 0, index = 1) out vec4 second_source;
layout(packed, row_major) uniform;
layout(std140, shared) uniform Block { mat4 transform; };
uniform float scale = 2.0;
invariant varying vec4 shade;
uniform Named { vec4 member; } named;
layout(location = 1) in vec4 placed;
layout(location = 2) uniform float placed_uniform;
layout(binding = 1) uniform sampler2D bound;
layout(location = 1, location = 2) out vec4 twice;
layout(location = 3) invariant out vec4 steady;
