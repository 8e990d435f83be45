#version 450
// FLAGS: --to hlsl
#extension GL_ARB_shader_viewport_layer_array : require
layout(location = 0) out vec2 unused;

void main() {
    gl_Layer = 1;
    gl_ClipDistance[0] = 0.5;
    gl_Position = vec4(1.0);
}
