#version 450
// FLAGS: --target-env=vulkan1.1
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_EXT_shader_quad_control : require
#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require
layout(location = 0) flat in uint u;
void main() {
    subgroupAdd(u);
    subgroupClusteredAdd(u, 3);
    subgroupClusteredAdd(u, 0);
    subgroupClusteredAdd(u, u);
    subgroupClusteredAnd(1.0, 2);
    subgroupBroadcast(u, u);
    subgroupBroadcastFirst(int8_t(1));
    subgroupQuadAny(true);
    subgroupMemoryBarrierShared();
    gl_SubgroupID;
}
