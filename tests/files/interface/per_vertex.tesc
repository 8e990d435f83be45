#version 450
layout(vertices = 3) out;
layout(location = 0) in vec4 corners[3];
layout(location = 1) patch in vec4 not_yet_a_patch;
layout(location = 0) out vec4 colors[];
layout(location = 1) flat patch out vec4 center;
layout(location = 2) out Block { patch vec4 member; } blocks[];
void main() {
    colors[gl_InvocationID] = vec4(colors.length());
    colors[0] = vec4(1);
    gl_out[gl_InvocationID + 1].gl_Position.x = 1.0;
}
