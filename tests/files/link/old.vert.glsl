#version 120
varying vec4 tint;
void main() { gl_Position = gl_ClipVertex = gl_Vertex; }
