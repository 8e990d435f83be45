#version 450
// FLAGS: --to wgsl
// No value of the constants may make the pipeline fail.
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(constant_id = 0) const float RANGE = 1e9;
layout(constant_id = 1) const int COUNT = 100000;
const float16_t SHORT_RANGE = float16_t(RANGE);
layout(binding = 0) buffer Data { float result; };
void main() {
    result = float(SHORT_RANGE) + float(float16_t(COUNT));
}
