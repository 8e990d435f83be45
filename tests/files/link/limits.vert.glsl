#version 300 es
in mat4 model;
in vec4 position;
out vec3 normal;
out vec2 uv;
void main() { gl_Position = model * position; }
