#version 450
// SHOW: OpCapability|OpExtension|OpMemoryModel|Coherent|OpTypeImage|OpAtomic
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_float2 : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_image_int64 : require
layout(binding = 0) devicecoherent buffer Data { float f; double d; int64_t l; float16_t h; };
layout(binding = 1, r64ui) uniform u64image2D longs;
layout(binding = 2, r32f) uniform image2D floats;
void main() {
    atomicAdd(f, 1);
    atomicAdd(h, 1.0hf);
    atomicMin(d, 1);
    atomicMax(l, -1);
    imageAtomicMin(longs, ivec2(0), imageLoad(longs, imageSize(longs) - 1).x);
    imageAtomicAdd(floats, ivec2(0), imageAtomicLoad(floats, ivec2(1), gl_ScopeDevice, 0, 0));
}
