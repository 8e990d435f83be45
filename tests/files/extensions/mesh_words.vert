// FLAGS: --target-env=vulkan1.2
#version 460
#extension GL_EXT_mesh_shader : require
layout(location = 0) perprimitiveEXT out vec3 normal;
taskPayloadSharedEXT uint payload;
out gl_MeshPerVertexEXT { vec4 gl_Position; } gl_MeshVerticesEXT[];

void main() {}
