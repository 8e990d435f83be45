#version 120
// FLAGS: --api gl
uniform vec2 zero = vec2(0);
uniform float gain = 2.0;
void main() {}
