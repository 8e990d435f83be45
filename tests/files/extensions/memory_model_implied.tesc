#version 450
// FLAGS: --target-env=vulkan1.2
// SHOW: OpMemoryModel|Coherent|NonPrivate|OpAtomic|Barrier
#extension GL_KHR_memory_scope_semantics : require
layout(vertices = 3) out;
layout(binding = 0) coherent buffer Data { uint before; uint flag; };
void main() {
    before = 1;
    barrier();
    atomicLoad(flag, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
}
