// SHOW: OpCapability|OpImage
#version 450
#extension GL_ARB_sparse_texture2 : require
#extension GL_ARB_sparse_texture_clamp : require
#extension GL_EXT_texture_shadow_lod : require
layout(binding = 0) uniform sampler2DShadow plane;
layout(binding = 1) uniform samplerCubeArrayShadow cubes;
layout(binding = 2) uniform isampler2DMS samples;
layout(binding = 3) uniform sampler2DArray layers;
layout(binding = 4, r32ui) uniform uimage2DMS image;
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 color;
void main() {
    ivec4 whole;
    uvec4 bits;
    const ivec2 offsets[4] = {ivec2(0), ivec2(1), ivec2(2), ivec2(3)};
    int code = sparseTextureOffsetClampARB(plane, at.xyz, ivec2(1), 2.0, color.y, 3.0);
    code |= sparseTextureGradOffsetClampARB(plane, at.xyz, vec2(4), vec2(5), ivec2(1), 2.0, color.z);
    code |= sparseTextureClampARB(cubes, at, 0.5, 2.0, color.w);
    code |= sparseTextureGatherOffsetARB(plane, at.xy, 0.5, ivec2(at.zw), color.wzyx);
    code |= sparseTextureGatherOffsetsARB(layers, at.xyz, offsets, color, 3);
    code |= sparseTexelFetchARB(samples, ivec2(1), 2, whole);
    code |= sparseImageLoadARB(image, ivec2(1), 2, bits);
    color.x = sparseTexelsResidentARB(code) ? textureLod(cubes, at, 0.5, 2.0) : texture(cubes, at, 0.5, 3.0);
}
