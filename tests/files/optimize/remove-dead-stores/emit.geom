#version 460
// FLAGS: --passes=remove-dead-stores,remove-unused-values --print-ir
layout(points) in;
layout(points, max_vertices = 2) out;
void emit() { EmitVertex(); }
void main() {
    gl_Position = vec4(0);  // Only this one is dead.
    gl_Position = vec4(1);
    EmitVertex();
    gl_Position = vec4(2);
    emit();
    gl_Position = vec4(3);
}
