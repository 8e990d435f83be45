#version 400
in vec4 captured;
out vec4 color;
void main() { color = captured; }
