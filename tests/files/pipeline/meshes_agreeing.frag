// VERB: check
// FLAGS: --target-env=vulkan1.2 meshes.mesh.glsl
#version 460
#extension GL_EXT_mesh_shader : require
layout(location = 0) in vec2 place;
layout(location = 1) perprimitiveEXT in Face { vec3 normal; int material; } face;
layout(location = 3) in vec4 of_vertex;
layout(location = 4) perprimitiveEXT in vec4 of_primitive;
layout(location = 5) perprimitiveEXT in vec2 narrow;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(place, narrow) + vec4(face.normal, face.material) + of_vertex + of_primitive;
}
