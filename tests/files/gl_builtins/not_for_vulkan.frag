#version 450
layout(binding = 0) uniform sampler2D image;
layout(location = 0) out vec4 color;

void main() {
    color = texture2DProj(image, vec3(1));
    color = texture2DGradARB(image, vec2(0), vec2(0), vec2(0));
    color.x = gl_DepthRange.near;
    color = gl_Color;
}
