#version 450
attribute vec4 position;
void main() {
    int index = gl_VertexID;
    float slope = dFdx(1.0);
    barrier();
}
