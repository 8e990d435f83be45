#version 450
// SHOW: Decorate.*Offset
layout(local_size_x = 1) in;
layout(binding = 0) buffer Inherited { float first; layout(align = 16) float second; };
layout(binding = 1, std430) buffer Own { float third; layout(align = 16) float fourth; };
void main() {}
