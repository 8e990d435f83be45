#version 450
layout(location = 0) out vec2 spare;
layout(location = 1) out Surface {
    vec4 tint;
    float shade;
} surface;
layout(location = 3) sample out mat2 frame;
layout(location = 5) out vec4 wide;

void main() {
    surface.tint = vec4(0.5);
    surface.shade = 0.25;
    wide = vec4(2.0);
    gl_Position = vec4(1.0);
}
