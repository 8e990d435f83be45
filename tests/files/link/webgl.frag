// VERB: check
// FLAGS: --api webgl1 -flimit "MaxCombinedTextureImageUnits 2" webgl.vert.glsl
precision mediump float;
invariant gl_FragCoord;
uniform int steps;
uniform vec4 position;
uniform sampler2D map;
void main() { gl_FragColor = texture2D(map, position.xy); }
