// FLAGS: --passes=promote-variables --print-ir
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D textures[];
layout(location = 0) flat in int material;
layout(location = 0) out vec4 color;
void main() {
    nonuniformEXT int index = material + 1;
    color = texture(textures[index], vec2(0.0));
}
