#version 450
// FLAGS: --to wgsl
// A mask or a distance that differs between invocations needs the general shuffle.
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
layout(binding = 0) buffer Data { float x; uint steps[]; };
float neighbours(uint step) {
    return subgroupShuffleUp(x, step) + subgroupShuffleDown(x, step + 1u);
}
void main() {
    uint step = steps[gl_LocalInvocationIndex];
    x = subgroupShuffleXor(x, step) + subgroupShuffleXor(x, 1u) + neighbours(step);
}
