#version 460
#extension GL_EXT_spirv_intrinsics : require

// A decoration on a second name would land on the first, and here replace its SpecId.
layout(constant_id = 0) const int first = 2;
spirv_decorate(1, 7) const int second = first;
spirv_decorate(0) const int computed = first + 1;

void main() {}
