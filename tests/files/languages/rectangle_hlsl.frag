#version 450
// FLAGS: --to hlsl
// The coordinates of a rectangle count texels, in Vulkan GLSL too.
layout(binding = 0) uniform sampler2DRect picture;
layout(location = 0) out vec4 color;
void main() {
    color = texture(picture, gl_FragCoord.xy);
}
