#version 450
layout(location = 0) out vec4 place;
void main() {}
