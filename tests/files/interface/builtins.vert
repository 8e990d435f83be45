#version 450
out vec4 gl_Position;
in int gl_InstanceIndex;
void main() {
    int index = gl_VertexID + gl_DrawID + gl_MaxVertexOutputVectors;
    gl_Positon = gl_FragCoord;
    gl_ClipDistance[5] = 0.0;
}
out float gl_ClipDistance[4];
out gl_PerVertex { vec4 gl_Position; };
