#version 450
#include "scene.glsl"

layout(triangles) in;
layout(line_strip, max_vertices = 6) out;

layout(location = 0) in vec3 normal[];

void main() {
    for (int i = 0; i < gl_in.length(); ++i) {
        gl_Position = scene.view_projection * gl_in[i].gl_Position;
        EmitVertex();
        gl_Position = scene.view_projection * (gl_in[i].gl_Position + vec4(0.1 * normal[i], 0.0));
        EmitVertex();
        EndPrimitive();
    }
}
