#version 450
// FLAGS: --to wgsl
#extension GL_KHR_shader_subgroup_quad : require
layout(constant_id = 0) const uint LANE = 2;
layout(binding = 0) buffer Data { uint x; };
void main() {
    x = subgroupQuadBroadcast(x, LANE);
    x = uint(subgroupQuadSwapVertical(x > 1u));
}
