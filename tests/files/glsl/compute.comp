#version 450
// FLAGS: --to glsl450 --target-env=vulkan1.1
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x_id = 0, local_size_y = 2) in;
layout(constant_id = 0) const uint WIDTH = 32u;
layout(constant_id = 1) const bool x = true;
layout(binding = 0, std140) readonly buffer Wide { float padded[2]; };
layout(binding = 1) coherent buffer Data { uint count; uint64_t total; vec4 items[]; } data;
layout(binding = 1) buffer Words { uint words[]; };
layout(binding = 2, r32ui) uniform uimage2D heads;
shared float tile[gl_WorkGroupSize.x + WIDTH];

void main() {
    uint carry;
    int exponent;
    tile[gl_LocalInvocationIndex] = frexp(subgroupInclusiveAdd(padded[1]), exponent);
    memoryBarrierShared();
    barrier();
    words[0] = uaddCarry(atomicCompSwap(data.count, 1u, 2u), imageAtomicMax(heads, ivec2(0), 3u), carry);
    umulExtended(carry, 7u, words[1], words[2]);
    data.total = packUint2x32(uvec2(carry, exponent)) + 1ul;
    data.items[data.items.length() - 1] = vec4(x ? tile[0] : 1.0 / 0.0);
}
