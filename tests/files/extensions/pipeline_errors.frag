#version 450
#extension GL_ARB_fragment_shader_interlock : require
#extension GL_ARB_sparse_texture2 : require
#extension GL_EXT_fragment_shader_barycentric : require
#extension GL_EXT_post_depth_coverage : require
layout(pixel_interlock_ordered) in;
layout(sample_interlock_unordered) in;
layout(post_depth_coverage) in;
layout(location = 0) pervertexEXT in float single;
layout(location = 1) pervertexEXT in float four[4];
layout(location = 2) pervertexEXT centroid in float centred[];
layout(location = 3) in Block { pervertexEXT float member; } block;
layout(location = 4) pervertexEXT in float corners[];
layout(location = 0) pervertexEXT out float color;
pervertexEXT in vec4 gl_FragCoord;
layout(binding = 0) uniform sampler2D plane;
layout(binding = 1) writeonly uniform image2D image;
void elsewhere() {
    beginInvocationInterlockARB();
}
void main() {
    vec4 texel;
    color = corners[3];
    color = interpolateAtCentroid(corners[0]);
    sparseTextureOffsetARB(plane, vec2(0), ivec2(99), texel);
    sparseTextureGatherARB(plane, vec2(0), texel, 4);
    sparseImageLoadARB(image, ivec2(0), texel);
    beginInvocationInterlockARB();
    beginInvocationInterlockARB();
    if (color > 0.0) {
        endInvocationInterlockARB();
    }
    return;
    endInvocationInterlockARB();
}
