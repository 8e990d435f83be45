// SHOW: OpCapability|OpExtension|OpExecutionMode|OpImage
#version 450
#extension GL_NV_compute_shader_derivatives : require
layout(derivative_group_linearNV, local_size_x = 4) in;
layout(binding = 0) uniform sampler2D plane;
void main() {
    texture(plane, textureQueryLod(plane, vec2(0)), 1.0);
}
