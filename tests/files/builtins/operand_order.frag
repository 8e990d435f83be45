#version 450
// SHOW: OpCapability|OpImage|OpAtomic|OpVectorShuffle|OpCompositeExtract|OpSelect |OpUMulExtended|OpStore %(high|low)
layout(binding = 0) uniform sampler2DShadow shadow;
layout(binding = 1) uniform sampler2D plain;
layout(binding = 2, r32i) uniform iimage2DMS counts;
layout(location = 0) in vec4 p;

// Where SPIR-V orders the operands otherwise than GLSL. A constant offset needs no capability.
void main() {
    textureProjOffset(shadow, p, ivec2(1), 2.0);
    textureGatherOffset(plain, p.xy, ivec2(1), 3);
    imageStore(counts, ivec2(0), 4, ivec4(5));
    imageAtomicCompSwap(counts, ivec2(0), 4, 6, 7);
    mix(8.0, 9.0, gl_FrontFacing);
    uint high;
    uint low;
    umulExtended(10u, 11u, high, low);
}
