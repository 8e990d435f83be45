#version 450
#extension GL_GOOGLE_include_directive : require
#include "size.glsl"
layout(local_size_x = WIDTH) in;
void main() {}
