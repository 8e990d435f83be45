#version 450
// FLAGS: --to glsl450
#extension GL_EXT_samplerless_texture_functions : require
layout(binding = 0) uniform texture2D layers[3];
layout(binding = 1) uniform sampler filters[2];
layout(binding = 2) uniform texture2D depths;
layout(binding = 3) uniform samplerShadow nearer;
layout(binding = 4) uniform utexture2D raw;
layout(binding = 5) uniform textureCube unused;
layout(binding = 6, input_attachment_index = 0) uniform subpassInput previous;
layout(binding = 7, input_attachment_index = 1) uniform subpassInputMS samples;
layout(set = 1, binding = 0) uniform sampler1DShadow line;
layout(set = 1, binding = 1) uniform samplerCubeArrayShadow cubes;
layout(location = 0) flat in int pick;
layout(location = 1) in vec4 at;
layout(location = 0) out vec4 color;

vec4 inner(texture2D map) {
    return textureGather(sampler2D(map, filters[1]), at.xy, 2);
}

vec4 outer(texture2D maps[3]) {
    return inner(maps[pick]);
}

void main() {
    color = outer(layers) + textureProjGradOffset(sampler2D(layers[2], filters[pick]), at, at.xy, at.zw, ivec2(1));
    color.x += textureProj(sampler2DShadow(depths, nearer), at) + float(textureSize(depths, 0).x);
    color.y += texture(line, at.xyz) + texture(cubes, at, 0.5);
    color += vec4(texelFetch(raw, ivec2(pick), 0)) + subpassLoad(previous) + subpassLoad(samples, 1);
}
