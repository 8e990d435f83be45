#version 150 compatibility
// FLAGS: --api gl
in gl_PerVertex { vec4 gl_FrontColor; vec4 gl_TexCoord[]; } gl_in[];
layout(triangles) in;
layout(points, max_vertices = 3) out;

void main() {
    for (int vertex = 0; vertex < gl_in.length(); ++vertex) {
        gl_Position = gl_in[vertex].gl_TexCoord[1];
        gl_FrontColor = gl_in[vertex].gl_FrontColor;
        EmitVertex();
    }
}
