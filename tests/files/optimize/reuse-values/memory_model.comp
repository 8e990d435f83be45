#version 460
// FLAGS: --passes=reuse-values,remove-unused-values --target-env vulkan1.2
// SHOW: OpLoad|OpImageRead
// Every read is made twice.
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(binding = 0) volatile buffer A { int x; } a;
layout(binding = 1) buffer B { coherent int x; } b;
layout(binding = 2, r32i) coherent uniform iimage2D image;
int r;
void main() {
    r = a.x + a.x;
    r = b.x + b.x;
    r = imageLoad(image, ivec2(0)).x + imageLoad(image, ivec2(0)).x;
}
