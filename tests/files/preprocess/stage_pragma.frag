#version 450
#pragma shader_stage(vertex)
#pragma shader_stage(vertex)
#pragma shader_stage(compute)
#ifndef GL_VERTEX_SHADER
#error the ending won
#endif
void main() {}
