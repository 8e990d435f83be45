#version 450
// Shaders for Vulkan are written for glslang, which takes these.
// SHOW: OpConstant %double
layout(binding = 0) buffer Data { double first; double second; };
void main() {
    first = 0.1Lf;
    second = 0.3lF;
}
