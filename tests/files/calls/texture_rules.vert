#version 450
layout(binding = 0) uniform sampler2D heights;

void main() {
    vec2 at = vec2(0.5);
    ivec2 offset = ivec2(gl_VertexIndex);
    texture(heights, at, 1.0);
    textureProjOffset(heights, vec3(at, 1.0), ivec2(0), 1.0);
    textureOffset(heights, at, offset);
    textureOffset(heights, at, ivec2(-8, 7));
    textureLodOffset(heights, at, 0.0, ivec2(0, 8));
    texelFetchOffset(heights, offset, 0, ivec2(-9, 0));
    textureGather(heights, at, offset.x);
    textureGather(heights, at, 4);
    textureGatherOffset(heights, at, offset, -1);
    textureGatherOffsets(heights, at, ivec2[4](offset, offset, offset, offset));
}
