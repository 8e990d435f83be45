// VERB: check
// FLAGS: --api gl old.vert.glsl
varying vec4 tint;
void main() { gl_FragColor = tint; }
