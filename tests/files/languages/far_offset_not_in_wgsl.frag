#version 450
// FLAGS: --to wgsl
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) out vec4 color;
void main() {
    color = textureGatherOffset(picture, vec2(0.5), ivec2(-8, 7));
    color += textureGatherOffset(picture, vec2(0.5), ivec2(0, 8));
}
