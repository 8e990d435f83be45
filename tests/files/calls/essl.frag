#version 310 es
precision highp float;
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1, r32i) uniform highp iimage2D counts;

void main() {
    ivec2 offset = ivec2(gl_FragCoord.xy);
    float x = max(gl_FragCoord.x, 1);
    textureGatherOffset(albedo, vec2(x), offset);
    imageAtomicAdd(counts, offset, 1);
    textureQueryLevels(albedo);
}
