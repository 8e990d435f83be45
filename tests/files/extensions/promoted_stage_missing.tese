#version 310 es
layout(triangles) in;

void main() {}
