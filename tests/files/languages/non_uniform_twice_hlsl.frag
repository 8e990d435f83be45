#version 450
// FLAGS: --to hlsl
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D maps[4];
layout(location = 0) flat in int choice;
layout(location = 0) out vec4 color;

vec4 look(sampler2D map) {
    return choice > 2 ? vec4(textureSize(map, 0), 0, 0) : texture(map, vec2(0.5));
}

void main() {
    color = look(maps[nonuniformEXT(choice)]);
    color.xy += textureQueryLod(maps[nonuniformEXT(choice * choice)], color.zw);
}
