#version 450
// FLAGS: -fauto-map-locations -fauto-bind-uniforms
// SHOW: Decorate.*(Location|Binding|DescriptorSet)
in vec2 uv;
layout(location = 2) in vec4 given;
in mat2 around_given;
out vec4 color;
uniform sampler2D unreached;
uniform sampler2D first[3];
layout(binding = 1) uniform sampler2D bound;
uniform sampler2D second;
layout(set = 1) uniform Tint { vec4 tint; };
vec4 never_called() {
    return texture(unreached, uv);
}
void main() {
    color = texture(second, uv) * texture(first[2], uv) * tint;
}
