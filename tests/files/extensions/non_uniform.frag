#version 460
// SHOW: OpCapability|OpExtension|NonUniform|OpTypeRuntimeArray|OpSampledImage|OpImage|OpAccessChain
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform texture2D textures[];
layout(binding = 1) uniform sampler filtering;
layout(binding = 2, r32ui) uniform uimage2D images[];
layout(binding = 3) buffer Buffer { vec4 value; } buffers[];
layout(binding = 4) uniform Uniforms { vec4 value; } uniforms[];
layout(binding = 5) uniform samplerBuffer texels[];
layout(binding = 6) uniform sampler2D implicitly_sized[];
layout(location = 0) flat nonuniformEXT in int varying_index;
layout(location = 1) flat in int index;
layout(location = 0) out vec4 color;

nonuniformEXT int pick() {
    return index;
}

void main() {
    color = texture(sampler2D(textures[varying_index + 1], filtering), vec2(0));
    color += texture(nonuniformEXT(sampler2D(textures[index], filtering)), vec2(0));
    imageAtomicAdd(images[pick()], ivec2(0), 1u);
    nonuniformEXT(buffers[index]).value = uniforms[index].value;
    color += texelFetch(texels[index], 0) + texture(implicitly_sized[2], vec2(0));
}
