#version 300 es
// VERB: check
// FLAGS: --api webgl2 --ext GL_EXT_blend_func_extended
#extension GL_EXT_blend_func_extended : require
#pragma STDGL invariant(all)
precision mediump float;
out vec4 unplaced;
layout(location = 6) out vec4 too_many[3];
layout(location = 0, index = 1) out vec4 second_source;
layout(location = 1, index = 1) out vec4 third_source;
layout(shared) uniform Block { vec4 member; };
invariant in vec4 shade;
void main() {}
