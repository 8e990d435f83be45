#version 450
#extension GL_KHR_memory_scope_semantics : require
shared uint count;
void main() {
    atomicLoad(count, gl_ScopeQueueFamily, 0, 0);
    atomicLoad(count, gl_ScopeSubgroup, 0, 0);
}
