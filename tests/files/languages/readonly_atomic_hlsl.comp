#version 450
// FLAGS: --to hlsl
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) readonly buffer Source { uint counter; };
layout(binding = 1) buffer Data { uint result; };
void main() {
    result = atomicLoad(counter, gl_ScopeDevice, 0, 0);
}
