#version 450
layout(local_size_x = gl_MaxDrawBuffers) in;
void main() {}
