#version 430
// FLAGS: --api gl
// SHOW: OpDecorate
layout(location = 3) uniform sampler2D albedo;
out vec4 color;

void main() {
    color = texture(albedo, vec2(0.5));
}
