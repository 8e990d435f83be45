#version 450
// FLAGS: --to wgsl
// An override may hold the bits of an infinity, or a lane that no subgroup has. WGSL refuses both if it can see them.
#extension GL_KHR_shader_subgroup_shuffle : require
layout(constant_id = 0) const uint BITS = 0x7F800000u;
layout(binding = 0) buffer Data { float number; };
void main() {
    number = uintBitsToFloat(BITS);
    number = subgroupShuffleXor(number, BITS) + subgroupShuffleXor(number, 1u);
}
