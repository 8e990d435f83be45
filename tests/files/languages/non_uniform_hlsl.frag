#version 450
// FLAGS: --to hlsl
// The mark reaches the index, also from another function.
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform texture2D pictures[8];
layout(binding = 1) uniform sampler filtering;
layout(location = 0) flat in int chosen;
layout(location = 0) out vec4 color;
vec4 look_up(texture2D picture) { return texture(nonuniformEXT(sampler2D(picture, filtering)), vec2(0.5)); }
void main() {
    color = look_up(pictures[chosen]) + texture(sampler2D(pictures[1], filtering), vec2(0.5));
}
