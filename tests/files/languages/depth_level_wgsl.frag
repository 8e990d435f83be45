#version 450
// FLAGS: --to wgsl
// The level of a depth texture is an integer, so it is the nearest.
layout(binding = 0) uniform texture2D depths;
layout(binding = 1) uniform sampler plain;
layout(binding = 2) uniform samplerShadow comparing;
layout(location = 0) in vec3 place;
layout(location = 0) out float shade;
void main() {
    shade = texture(sampler2DShadow(depths, comparing), place) + textureLod(sampler2D(depths, plain), place.xy, place.z).x;
}
