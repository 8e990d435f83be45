#version 460
// SHOW: OpTypeArray|NonWritable|OpCapability
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(buffer_reference, buffer_reference_align = 8) readonly buffer Triple { int a, b, c; };
int size_is_16[int(uint64_t(Triple(uint64_t(0)) + 1))];
int chain_is_35[int(uint64_t(3 + Triple(uvec2(3, 0)) - 2 + 1))];
int high_half_is_7[uvec2(false ? Triple(uint64_t(1)) : Triple(uint64_t(7) << 32)).y];
void main() {
    Triple(uint64_t(64)).b = 1;
}
