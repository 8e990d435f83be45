#version 450
// FLAGS: --to wgsl
#extension GL_KHR_shader_subgroup_arithmetic : require
void main() {
    gl_Position = vec4(subgroupAdd(gl_VertexIndex));
}
