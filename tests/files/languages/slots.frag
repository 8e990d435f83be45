#version 450
// VERB: reflect
// FLAGS: --to hlsl --slot Pushed=2:7 --slot maps_sampler=9
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D maps[3];
layout(binding = 1) uniform sampler2D displaced;
layout(set = 1, binding = 1) readonly buffer Data { vec4 bias; };
layout(push_constant) uniform Pushed { vec2 uv; };
void main() {
    color = texture(maps[1], uv) + texture(displaced, uv) + bias;
}
