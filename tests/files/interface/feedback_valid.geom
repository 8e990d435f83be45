#version 450
// SHOW: Decorate.*(Xfb|Offset|Stream)
layout(points) in;
layout(points, max_vertices = 1) out;
layout(location = 0, xfb_buffer = 1, xfb_offset = 4) out Block { float first; double second; };
layout(location = 2, stream = 1, xfb_offset = 0) out vec4 other_stream;
void main() {
    first = 1.0;
    EmitVertex();
}
