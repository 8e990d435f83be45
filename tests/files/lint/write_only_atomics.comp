#version 450
// FLAGS: -Wall --target-env=vulkan1.2
// SHOW: Decorate.*NonReadable
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(binding = 0) writeonly buffer Data { uint counted; uint scoped; uint stored; uint bits[]; };
layout(buffer_reference) writeonly buffer Far { uint total; };
layout(push_constant) uniform Push { Far far; };
void main() {
    atomicOr(bits[atomicAdd(counted, 1u)], 4u);
    atomicMax(scoped, 2u, gl_ScopeDevice, 0, 0);
    atomicStore(stored, 3u, gl_ScopeDevice, 0, 0);
    atomicAdd(far.total, 1u);
}
