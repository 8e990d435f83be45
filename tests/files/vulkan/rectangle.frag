#version 450
// Vulkan has no rectangle textures.
// SHOW: OpTypeImage|OpImageQuery|OpFDiv
layout(binding = 0) uniform sampler2DRect picture;
layout(location = 0) out vec4 color;
void main() {
    color = texture(picture, gl_FragCoord.xy);
}
