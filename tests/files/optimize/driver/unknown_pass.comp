// FLAGS: --passes=polish --print-ir
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
void main() {}
