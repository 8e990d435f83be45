#version 450
// SHOW: OpCapability|Barrier
layout(local_size_x = 4) in;
layout(binding = 0) buffer Counts { ivec2 pair; uint counts[]; };
layout(binding = 1, r32i) uniform iimage2D signed_image;
layout(binding = 2, r32ui) uniform uimage2DMSArray sampled_image;
layout(binding = 3, r32f) uniform imageCube faces;
layout(binding = 4) uniform writeonly imageBuffer unformatted;
shared int total;

void atomics() {
    total = atomicAdd(total, 1) + atomicMin(pair.x, 1) + atomicMax(pair[total], 1) + atomicCompSwap(total, 1, 2);
    counts[0] = atomicMin(counts[1], 1) + atomicAnd(counts[2], 1) + atomicOr(counts[3], 1) + atomicXor(counts[4], 1);
    atomicExchange(counts[total], 1u);
}

void images() {
    ivec3 at = ivec3(gl_GlobalInvocationID);
    imageStore(unformatted, imageSize(unformatted) - 1, imageLoad(faces, at));
    imageStore(sampled_image, at, 0, imageLoad(sampled_image, at, imageSamples(sampled_image) - 1));
    imageAtomicAdd(signed_image, at.xy, imageAtomicMin(signed_image, at.xy, 1));
    imageAtomicMax(sampled_image, at, 1, imageAtomicAnd(sampled_image, at, 1, 2u));
    imageAtomicOr(signed_image, at.xy, imageAtomicXor(signed_image, at.xy, 1));
    imageAtomicCompSwap(sampled_image, at, 1, 2u, 3u);
    imageAtomicExchange(faces, at, 1.0);
}

void main() {
    atomics();
    barrier();
    memoryBarrier();
    memoryBarrierBuffer();
    memoryBarrierShared();
    memoryBarrierImage();
    groupMemoryBarrier();
    images();
}
