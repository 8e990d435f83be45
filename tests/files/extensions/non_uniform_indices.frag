// SHOW: NonUniform|OpAccessChain
#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_spirv_intrinsics : require
layout(binding = 0) uniform sampler2D pictures[];
layout(location = 0) flat in ivec3 indices;
layout(location = 0) out vec4 color;

spirv_instruction(id = 128) nonuniformEXT int add(int x, int y);

void main() {
    color = texture(pictures[(nonuniformEXT(indices).zy + 1).x], vec2(0));
    color += texture(pictures[add(1, 2)], vec2(0));
}
