#version 330
#extension GL_ARB_separate_shader_objects : enable
#extension GL_ARB_shading_language_420pack : enable
layout(location = 0) in vec4 position;
layout(location = 0) out vec4 color;
layout(binding = 1) uniform Camera { mat4 view; };
out gl_PerVertex { vec4 gl_Position; };
void main() {
    color = position;
    gl_Position = view * position;
}
