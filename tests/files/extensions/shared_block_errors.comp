#version 460
// FLAGS: --target-env=vulkan1.2
layout(std430) shared;
#extension GL_EXT_shared_memory_block : require
shared Many { int a; } many[2];
layout(binding = 0) shared Bound { int b; };
shared int loose;
void main() {}
