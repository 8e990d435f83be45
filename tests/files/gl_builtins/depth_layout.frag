#version 300 es
#extension GL_EXT_conservative_depth : require
// FLAGS: --api webgl2 --ext GL_EXT_conservative_depth
layout(depth_unchanged) out highp float gl_FragDepth;

void main() {}
