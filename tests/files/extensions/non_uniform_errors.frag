#version 460
layout(binding = 0) uniform sampler2D textures[];
layout(location = 0) flat in int index;
void before() {
    texture(textures[index], vec2(0));
    nonuniformEXT(index);
}
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) nonuniformEXT out vec4 color;
nonuniformEXT const int constant = 1;
struct Struct { nonuniformEXT int member; };
layout(location = 1) in Block { nonuniformEXT float member; };
void main() {
    nonuniformEXT();
    nonuniformEXT(index, index);
    textures.length();
    int local;
    nonuniformEXT(local) = 1;
}
