#version 430
// FLAGS: --api gl --target-env=opengl
uniform sampler2D first[40000];
uniform sampler2D second[40000];
void main() {}
