#version 310 es
// SHOW: OpCapability|RelaxedPrecision
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { int64_t wide; float64_t real; highp int result; mediump int small; };
void main() {
    result = int(int64_t(small) * wide);
    real = sqrt(real) * 2.0lf + small;
}
