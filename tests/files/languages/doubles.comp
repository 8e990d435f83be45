#version 450
// FLAGS: --to hlsl
layout(binding = 0) buffer Data { double x; };
void main() { x *= 2.0; }
