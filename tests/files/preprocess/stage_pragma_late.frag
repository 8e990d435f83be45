#version 450
void main() {}
#pragma shader_stage(vertex)
#pragma shader_stage(pixel)
