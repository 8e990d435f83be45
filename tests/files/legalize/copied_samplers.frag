#version 430
// FLAGS: --api gl
struct Layer { sampler2D map; float gain; };
uniform Layer layer;
uniform sampler2D grid[300][300];
out vec4 color;
float inner(Layer given) { return given.gain; }
float gain_of(Layer given) { given.gain *= 2.0; return inner(given); }
void main() { color = vec4(gain_of(layer)); }
