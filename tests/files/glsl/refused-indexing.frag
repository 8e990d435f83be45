#version 450
// FLAGS: --to glsl460
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D maps[];
layout(location = 0) flat in int pick;
layout(location = 0) out vec4 color;

void main() {
    color = texture(maps[nonuniformEXT(pick)], vec2(0.5));
}
