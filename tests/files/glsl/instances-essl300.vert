#version 450
// FLAGS: --to essl300
layout(location = 0) out int instance;
invariant gl_Position;

void main() {
    instance = gl_InstanceIndex;
    gl_Position = vec4(gl_VertexIndex);
}
