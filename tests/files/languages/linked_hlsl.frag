#version 450
// FLAGS: --to hlsl --link linked.vert.glsl
layout(location = 1) in Surface {
    vec4 tint;
    flat float shade;
} surface;
layout(location = 5) in vec2 narrow;
layout(location = 0) out vec4 color;

void main() {
    color = surface.tint * surface.shade + narrow.xyxy;
}
