#version 460
#pragma shader_stage(raygen)
void main() {}
