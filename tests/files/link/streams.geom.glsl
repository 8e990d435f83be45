#version 400
layout(points) in;
layout(points, max_vertices = 1) out;
layout(stream = 1) out vec4 captured;
void main() { captured = gl_in[0].gl_Position; }
