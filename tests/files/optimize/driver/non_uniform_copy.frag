// FLAGS: -O --target-env=vulkan1.2
// SHOW: OpDecorate .* NonUniform|OpSampledImage
// The mark stays on the very handle that is sampled.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform texture2D images[4];
layout(binding = 1) uniform sampler nearest;
layout(location = 0) flat in int index;
layout(location = 0) out vec4 color;
void main() { color = texture(nonuniformEXT(sampler2D(images[index], nearest)), vec2(0)); }
