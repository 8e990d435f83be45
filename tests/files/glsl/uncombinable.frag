#version 450
// FLAGS: --to glsl450
layout(binding = 0) uniform texture2D layers[3];
layout(binding = 1) uniform sampler filters[2];
layout(location = 0) out vec4 color;

vec4 look(texture2D map, sampler all_filters[2]) {
    return texture(sampler2D(map, all_filters[1]), vec2(0.5));
}

void main() {
    color = look(layers[1], filters);
}
