#version 450
// SHOW: OpCapability
layout(constant_id = 0) const int shift = 1;
layout(binding = 0) uniform sampler2D plain;
layout(binding = 1) uniform isampler1D line;
layout(binding = 2) uniform usampler2DArray layers;
layout(binding = 3) uniform sampler2DShadow shadow;
layout(binding = 4) uniform samplerCubeArrayShadow cubes;
layout(binding = 5) uniform sampler2DMS samples;
layout(binding = 6) uniform samplerBuffer texels;
layout(binding = 7) uniform texture2D picture;
layout(binding = 8) uniform samplerShadow comparing;
layout(binding = 9, input_attachment_index = 0) uniform subpassInput previous;
layout(binding = 10, input_attachment_index = 1) uniform isubpassInputMS previous_samples;
layout(binding = 11) uniform utextureBuffer bare_texels;
layout(location = 0) in vec4 p;
layout(location = 1) flat in ivec3 at;
layout(location = 0) out vec4 color;

float darken() {
    color *= 0.5;
    return color.x;
}

void lookups() {
    const ivec2 offset = ivec2(1, -1);
    color += texture(plain, p.xy) + texture(layers, p.xyz, 1.0) + texture(shadow, p.xyz) + texture(cubes, p, 0.5);
    color += textureProj(plain, p) + textureProj(line, p, 1.0) + textureProj(shadow, p);
    color += textureLod(plain, p.xy, 1.0) + textureLodOffset(shadow, p.xyz, 1.0, offset);
    color += textureOffset(plain, p.xy, offset, 1.0) + textureOffset(plain, p.xy, ivec2(shift));
    color += textureProjOffset(line, p.xy, 1) + textureProjLod(shadow, p, 1.0);
    color += textureProjLodOffset(plain, p.xyz, 1.0, offset);
    color += textureGrad(plain, p.xy, p.zw, p.wz) + textureGradOffset(layers, p.xyz, p.zw, p.wz, offset);
    color += textureProjGrad(plain, p, p.zw, p.wz) + textureProjGradOffset(shadow, p, p.zw, p.wz, offset);
    // The coordinates branch, and the sampler must be combined after them.
    color += texture(sampler2DShadow(picture, comparing), vec3(at.x > 0 ? darken() : 0.0));
}

void fetches() {
    color += texelFetch(plain, at.xy, 0) + texelFetch(samples, at.xy, at.z) + texelFetch(texels, at.x);
    color += texelFetchOffset(layers, at, 1, ivec2(1)) + texelFetch(sampler2D(picture, comparing), at.xy, 0);
    color += texelFetch(bare_texels, at.x) + subpassLoad(previous) + subpassLoad(previous_samples, at.x);
}

void gathers() {
    const ivec2 corners[4] = {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)};
    color += textureGather(plain, p.xy) + textureGather(layers, p.xyz, 3) + textureGather(cubes, p, 0.5);
    color += textureGatherOffset(plain, p.xy, at.xy, 1) + textureGatherOffset(shadow, p.xy, 0.5, ivec2(1));
    color += textureGatherOffsets(plain, p.xy, corners, 2) + textureGatherOffsets(shadow, p.xy, 0.5, corners);
}

void queries() {
    color.xy += textureSize(plain, 0) + textureSize(samples) + textureSize(texels) + textureQueryLod(shadow, p.xy);
    color.x += textureQueryLevels(cubes) + textureSamples(samples);
}

void main() {
    color = vec4(0.0);
    lookups();
    fetches();
    gathers();
    queries();
}
