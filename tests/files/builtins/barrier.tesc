#version 320 es
// SHOW: Barrier
layout(vertices = 3) out;

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    barrier();
    gl_TessLevelInner[0] = gl_out[0].gl_Position.x;
}
