#version 450
layout(location = 0) in vec4 colors[];
layout(location = 0) out vec4 color;
void emit(int vertex) {
    color = colors[vertex];
    gl_Position = gl_in[vertex].gl_Position;
    EmitVertex();
}
layout(triangles_adjacency) in;
layout(points, max_vertices = 1) out;
void main() {
    float same_lengths[gl_in.length() == 6 && colors.length() == 6 ? 1 : -1];
    emit(5);
}
