#version 430
// FLAGS: --api gl
struct Layer { sampler2D map; float gain; };
uniform Layer layer;
uniform sampler2D grid[300][300];
out vec4 color;
float gain_of(Layer given) { given.gain *= 2.0; return given.gain; }
void main() { color = vec4(gain_of(layer)); }
