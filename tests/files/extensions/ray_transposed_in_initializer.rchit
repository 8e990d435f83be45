// SHOW: OpTranspose|OpFunctionCall
// FLAGS: --target-env=vulkan1.2
#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT vec4 payload;

// The matrix must be transposed before this initialiser runs, though it is first named below.
vec4 first_row();
vec4 row = first_row();

vec4 first_row() {
    return gl_ObjectToWorld3x4EXT[0];
}

void main() {
    payload = row;
}
