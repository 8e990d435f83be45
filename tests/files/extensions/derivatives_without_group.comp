#version 450
#extension GL_KHR_compute_shader_derivatives : require
void main() {
    fwidth(1.0);
}
