#version 400 compatibility
// FLAGS: --api gl
layout(vertices = 3) out;

void main() {
    gl_out[gl_InvocationID].gl_TexCoord[2] = gl_in[gl_InvocationID].gl_BackColor;
    gl_out[gl_InvocationID].gl_Position = gl_in[0].gl_ClipVertex;
}
