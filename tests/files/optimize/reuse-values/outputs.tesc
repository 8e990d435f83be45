#version 460
// FLAGS: --passes=reuse-values,remove-unused-values --print-ir
layout(vertices = 2) out;
layout(location = 0) out vec2 o[];
float r;
void main() {
    o[gl_InvocationID] = vec2(gl_PrimitiveID);
    r = o[gl_InvocationID].y;  // A part of the stored vector.
    r = o[0].x;
    barrier();
    r = o[0].x;
}
