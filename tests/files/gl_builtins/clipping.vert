#version 450 compatibility
// FLAGS: --api gl
void main() {
    gl_ClipVertex = gl_Vertex;
    gl_ClipDistance[0] = 1.0;
}
