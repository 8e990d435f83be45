// SHOW: RelaxedPrecision|OpSpecConstant|OpStore
#version 460
#extension GL_EXT_spirv_intrinsics : require
layout(constant_id = 0) const int first = 2;
layout(binding = 0) buffer Data { int a, b, c, d; };

// Each decoration stays with its own name.
const int plain = first + 1;
spirv_decorate(0) const int second = plain;
spirv_decorate(0) const int doubled = first * 2;

void main() {
    a = plain;
    b = second;
    c = doubled;
    d = first * 2;
}
