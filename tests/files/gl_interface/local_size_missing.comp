#version 430
// FLAGS: --api gl
void main() {}
