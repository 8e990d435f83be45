#version 450
#extension GL_KHR_compute_shader_derivatives : require
layout(derivative_group_linearKHR, local_size_x = 6) in;
void main() {}
