#version 120
// FLAGS: --api gl
uniform float first[100000000];
uniform float second[100000000];
void main() {}
