#version 450
// SHOW: NonUniform|OpAccessChain|OpStore
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) buffer Data { vec4 color; } data[];
void main() {
    data[nonuniformEXT(gl_LocalInvocationIndex)].color.zx = vec2(1.0);
}
