#version 450
// FLAGS: --to glsl410
layout(triangles, invocations = 2) in;
layout(points, max_vertices = 4) out;
layout(location = 0) in vec2 uv[];
layout(location = 0, stream = 1, xfb_buffer = 1, xfb_offset = 8) out vec2 captured;

void main() {
    captured = uv[gl_InvocationID];
    EmitStreamVertex(1);
    gl_Position = gl_in[0].gl_Position;
    gl_ClipDistance[1] = 1.0;
    gl_Layer = gl_PrimitiveIDIn;
    EmitStreamVertex(0);
}
