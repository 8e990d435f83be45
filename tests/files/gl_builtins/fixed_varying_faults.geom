#version 440 compatibility
// FLAGS: --api gl
layout(points) in;
layout(points, max_vertices = 1) out;
in gl_PerVertex { vec4 gl_Position; vec4 gl_TexCoord[]; } gl_in[];
layout(xfb_offset = 0) out gl_PerVertex { vec4 gl_Position; vec4 gl_FrontColor; };
uniform int unit;

void main() {
    gl_BackColor = gl_in[0].gl_BackColor;
    gl_Position = gl_in[0].gl_TexCoord[unit];
    gl_Position = gl_in[0].gl_TexCoord[8];
    gl_in[0].gl_TexCoord[0] = gl_Vertex;
}
