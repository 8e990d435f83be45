// SHOW: OpSampledImage|OpImageSample|OpImageQueryLod|OpLabel
// FLAGS: --target-env=vulkan1.2
#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(binding = 0) nonprivate uniform texture2D textures[];
layout(binding = 1) uniform sampler linear;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int index;
layout(location = 0) out vec4 color;

// A later argument branches, and the combination must still stand in the block that uses it.
void main() {
    color = texture(nonuniformEXT(sampler2D(textures[index], linear)), index > 0 ? fract(uv) : uv);
    color.xy += textureQueryLod(nonuniformEXT(sampler2D(textures[index], linear)), index > 1 ? fract(uv) : uv);
}
