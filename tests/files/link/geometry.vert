// VERB: check
// FLAGS: --api gl streams.geom.glsl streams.frag.glsl
#version 400
out gl_PerVertex { vec4 gl_Position; };
void main() { gl_Position = vec4(1.0); }
