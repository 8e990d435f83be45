#version 450
// FLAGS: --to hlsl
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(binding = 0) buffer Data { float x; uint lanes; };
void main() {
    x = subgroupInclusiveAdd(x) + subgroupBroadcastFirst(x);
    lanes = subgroupBallot(subgroupElect()).x + gl_SubgroupSize;
}
