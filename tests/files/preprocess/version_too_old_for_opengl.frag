#version 150
// FLAGS: --target-env=opengl
void main() {}
