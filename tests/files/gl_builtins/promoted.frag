#version 150
#extension GL_ARB_derivative_control : require
#extension GL_ARB_gpu_shader_fp64 : require
#extension GL_ARB_sample_shading : require
#extension GL_ARB_shader_bit_encoding : require
#extension GL_ARB_shader_image_load_store : require
#extension GL_ARB_shading_language_packing : require
#extension GL_ARB_texture_gather : require
#extension GL_ARB_texture_query_levels : require
#extension GL_ARB_texture_query_lod : require
// FLAGS: --api gl
uniform sampler2D image;
layout(r32f) uniform image2D store;
out vec4 color;

void main() {
    vec2 place = textureQueryLOD(image, gl_SamplePosition) * textureQueryLevels(image);
    color = textureGather(image, dFdxFine(place)) + unpackUnorm4x8(floatBitsToUint(place.x));
    color += imageLoad(store, ivec2(gl_MaxImageUnits, gl_NumSamples));
    double wide = fma(1.0lf, place.x, ldexp(2.0lf, 3));
    memoryBarrier();

    // These need more than those extensions give.
    color = textureGather(image, place, 1);
    color = textureGatherOffset(image, place, ivec2(place));
    color.x = gl_SampleMaskIn[0];
    color.x = imageAtomicExchange(store, ivec2(0), 1.0);
    color.xy = imageSize(store);
}
