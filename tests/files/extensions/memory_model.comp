#version 450
// FLAGS: --target-env=vulkan1.1
// SHOW: OpCapability|OpExtension|OpMemoryModel|Coherent|Volatile|NonPrivate|OpAtomic|Barrier
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) workgroupcoherent buffer Data { vec4 near; devicecoherent uint far; volatile uint moving; };
layout(binding = 1) nonprivate buffer Ordered { float ordered; writeonly uint flag; };
layout(binding = 2, r32f) coherent uniform image2DMS picture;
layout(binding = 3) nonprivate uniform sampler2D map;
shared uint count;
vec4 read(queuefamilycoherent image2DMS image) { return imageLoad(image, ivec2(0), 1); }
void main() {
    near.zx = vec2(ordered, far);
    count = moving;
    barrier();
    imageStore(picture, ivec2(0), 2, read(picture) + textureLod(map, vec2(0), 0));
    atomicAdd(moving, 1);
    atomicStore(flag, 1, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease | gl_SemanticsMakeAvailable);
    atomicCompSwap(count, 1, 2, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquire, 0, 0);
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeSubgroup, gl_StorageSemanticsImage, gl_SemanticsAcquireRelease);
    memoryBarrier();
}
