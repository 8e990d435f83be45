#version 450
// FLAGS: --to hlsl --shader-model 5.1
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(binding = 0) buffer Data { float x; };
void main() { x = subgroupAdd(x); }
