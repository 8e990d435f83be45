#version 450
// SHOW: OpCapability|OpEmit|OpEnd
layout(points) in;
layout(points, max_vertices = 2) out;

void main() {
    EmitVertex();
    EndPrimitive();
    EmitStreamVertex(1);
    EndStreamPrimitive(1);
}
