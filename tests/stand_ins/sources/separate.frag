#version 450
layout(binding = 0) uniform sampler nearest;
uniform sampler linear;
uniform texture2D albedo;
layout(binding = 3) uniform texture2D detail;
uniform Place { vec2 at; };
layout(location = 0) out vec4 color;
void main() {
    color = texture(sampler2D(albedo, nearest), at) + texture(sampler2D(detail, linear), at);
}
