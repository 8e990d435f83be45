// FLAGS: --target-env=vulkan1.2
// SHOW: OpCapability|OpExtension|Decorate
#version 460
#extension GL_EXT_mesh_shader : require
layout(location = 0) perprimitiveEXT in vec3 normal;
layout(location = 1) perprimitiveEXT in Face { int material; } face;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(normal, face.material);
}
