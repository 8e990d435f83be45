#version 300 es
// VERB: check
// FLAGS: --api webgl2 --ext GL_OVR_multiview --ext GL_OVR_multiview2 -flimit=MaxViews=2
#extension GL_OVR_multiview2 : require
#ifdef GL_OVR_multiview
#error only the successor has a macro
#endif
layout(num_views = 3) in;
void main() { gl_Position = vec4(gl_ViewID_OVR); }
