// VERB: check
// FLAGS: --target-env=vulkan1.2 meshes.mesh.glsl
#version 460
#extension GL_EXT_mesh_shader : require
layout(location = 3) perprimitiveEXT in vec4 of_vertex;
layout(location = 4) in vec4 of_primitive;
layout(location = 5) perprimitiveEXT in vec3 narrow;
layout(location = 6) perprimitiveEXT in vec4 absent;
layout(location = 0) out vec4 color;

void main() {
    color = of_vertex + of_primitive + vec4(narrow, 1) + absent;
}
