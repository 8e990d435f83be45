#version 450
// FLAGS: --target-env=vulkan1.1
#extension GL_KHR_memory_scope_semantics : require
#extension GL_ARB_gpu_shader_int64 : require
layout(constant_id = 0) const int scope = 1;
layout(binding = 0) buffer Data { uint u; float f; int64_t l; readonly uint fixed_value; };
layout(binding = 1) devicecoherent workgroupcoherent buffer Twice { uint twice; };
const int device = gl_ScopeDevice;
const int buffers = gl_StorageSemanticsBuffer;
void main() {
    atomicAdd(f, 1);
    atomicMin(f, 1);
    atomicOr(l, 1);
    atomicStore(fixed_value, 1, device, 0, 0);
    atomicLoad(u, scope, 0, 0);
    atomicLoad(u, 9, 0, 0);
    atomicLoad(u, gl_ScopeWorkgroup, 0, 0);
    atomicLoad(u, gl_ScopeInvocation, buffers, gl_SemanticsAcquire);
    atomicLoad(u, device, buffers, gl_SemanticsRelease);
    atomicStore(u, 1, device, buffers, gl_SemanticsAcquire);
    atomicAdd(u, 1, device, gl_SemanticsAcquire, 0);
    atomicAdd(u, 1, device, 0, buffers);
    atomicAdd(u, 1, device, buffers, gl_SemanticsAcquire | gl_SemanticsRelease);
    atomicAdd(u, 1, device, buffers, gl_SemanticsAcquire | gl_SemanticsMakeAvailable);
    atomicAdd(u, 1, device, buffers, gl_SemanticsRelease | gl_SemanticsMakeVisible);
    atomicAdd(u, 1, device, 0, gl_SemanticsAcquire);
    atomicAdd(u, 1, device, buffers, gl_SemanticsRelaxed);
    atomicCompSwap(u, 1, 2, device, buffers, gl_SemanticsRelease, buffers, gl_SemanticsRelease);
    atomicCompSwap(u, 1, 2, device, 0, gl_SemanticsVolatile, 0, 0);
    atomicCompSwap(u, 1, 2, device, 0, 0, buffers, gl_SemanticsAcquire);
    memoryBarrier(device, 0, 0);
    memoryBarrier(device, buffers, gl_SemanticsRelease | gl_SemanticsVolatile);
    controlBarrier(device, device, 0, 0);
}
