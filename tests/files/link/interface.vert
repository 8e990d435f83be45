// VERB: reflect
// FLAGS: --api gl --to essl300
#version 100
struct Light { lowp vec3 color; float range[2]; };
attribute vec4 position;
attribute mediump vec2 layout;
uniform Light lights[3];
uniform bool spare;
uniform sampler2D heights;
invariant varying vec2 uv;
void main() { uv = layout * lights[0].range[1]; gl_Position = position * gl_DepthRange.far; }
