#version 460
// FLAGS: --robust --target-env=vulkan1.3 -gVS
// SHOW: SClamp|UMin|OpArrayLength|OpConstantNull|OpControlBarrier
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(constant_id = 0) const int size = 4;
layout(binding = 0) buffer Data { int index; float values[]; } data[2];
shared float tile[size];
void main() {
    float local[size];
    vec4 vector = vec4(1);
    for (int i = 0; i < 4; ++i) { vector[i] = 2.0; }
    data[1].values[uint8_t(data[0].index)] = tile[int64_t(data[0].index)] + local[2] + vector.x;
}
