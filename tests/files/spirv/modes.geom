#version 450
// SHOW: OpCapability|OpExecutionMode|Decorate
layout(triangles, invocations = 2) in;
layout(points, max_vertices = 3) out;
layout(location = 0, xfb_buffer = 1, xfb_offset = 16, xfb_stride = 32, stream = 1) out vec4 captured;
layout(location = 1) out Data { flat int id; invariant noperspective vec2 uv; } data;

void main() {
    gl_PointSize = 1.0;
    gl_Layer = gl_InvocationID;
    EmitStreamVertex(1);
}
