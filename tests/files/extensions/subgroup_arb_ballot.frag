#version 450
// FLAGS: --target-env=vulkan1.1
// SHOW: OpCapability|OpExtension|OpExecutionMode|BuiltIn|OpSubgroup|OpBitcast|OpGroup
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_shader_group_vote : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_EXT_shader_quad_control : require
layout(full_quads, quad_derivatives) in;
layout(location = 0) out uvec2 result;
void main() {
    bool same = gl_SubGroupEqMaskARB == ballotARB(gl_SubgroupEqMask.x == 1);
    result = readInvocationARB(uvec2(gl_SubGroupSizeARB, gl_SubgroupSize), 0);
    result.x += uint(anyInvocationARB(same)) + uint(subgroupQuadAll(same));
}
