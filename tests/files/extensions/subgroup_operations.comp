#version 450
// FLAGS: --target-env=vulkan1.1
// SHOW: OpCapability|OpExtension|BuiltIn|OpGroupNonUniform|Barrier
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_rotate : require
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
layout(constant_id = 0) const uint cluster = 4;
layout(binding = 0) buffer Data { vec2 f; int i; uint u; bool b; };
void main() {
    f = subgroupInclusiveMin(f) + subgroupQuadSwapVertical(f);
    i = subgroupExclusiveMax(i) + subgroupAdd(int16_t(1));
    u = subgroupClusteredMin(u, cluster) + subgroupClusteredRotate(u, 1, 2);
    u += subgroupBallotExclusiveBitCount(gl_SubgroupLtMask) + gl_NumSubgroups;
    b = subgroupElect() && subgroupXor(b);
    subgroupBarrier();
    subgroupMemoryBarrierShared();
}
