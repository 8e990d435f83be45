#version 300 es
// VERB: check
// FLAGS: --api webgl2 --ext GL_OVR_multiview2
#extension GL_OVR_multiview2 : require
layout(num_views = 4) in;
layout(num_views = 5) in;
void main() {}
