// SHOW: Capability|NonUniform|OpFunction |OpFunctionParameter|OpLoad|OpSampledImage
#version 460
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform texture2D pictures[];
layout(binding = 1) uniform sampler filtering;
layout(binding = 2, r32f) uniform image2D images[4];
layout(location = 0) flat in int index;
layout(location = 0) out vec4 color;

vec4 inner(texture2D picture, sampler mode) {
    return texture(sampler2D(picture, mode), vec2(0));
}

vec4 outer(texture2D passed) {
    return inner(passed, filtering);
}

ivec2 size(nonuniformEXT writeonly image2D image) {
    return imageSize(image);
}

// `inner` is first called with a uniform descriptor, and gets a marked one only through `outer`.
void main() {
    color = inner(pictures[0], filtering) + outer(pictures[nonuniformEXT(index)]);
    color.xy += size(images[index]);
}
