#version 310 es
#extension GL_EXT_tessellation_shader : require
layout(vertices = 3) out;
layout(location = 0) patch out vec4 color;

void main() {
    float size = gl_in[0].gl_PointSize;
    gl_BoundingBoxEXT[0] = vec4(0);
    color = fma(color, color, color);
}
