// SHOW: NoContraction|RelaxedPrecision|OpFMul|OpFSub|Fma|Sqrt
#version 460
#extension GL_EXT_spirv_intrinsics : require
layout(binding = 0) uniform Given { float a, b; };
layout(binding = 1) buffer Results { float exact, loose; };

spirv_instruction(id = 133) float multiply(float x, float y);
spirv_decorate(42) spirv_instruction(id = 131) float subtract(float x, float y);
spirv_instruction(set = "GLSL.std.450", id = 50) float fused(float x, float y, float z);
spirv_decorate(0) spirv_instruction(set = "GLSL.std.450", id = 31) mediump float root(float x);

// A decoration that is both spelled out and implied is written once.
void main() {
    precise float value = fused(multiply(a, b), subtract(a, b), root(a));
    exact = value;
    loose = multiply(a, b);
}
