#version 450
#extension GL_KHR_compute_shader_derivatives : require
layout(derivative_group_quadsKHR, local_size_x = 4) in;
void main() {}
