#version 310 es
// SHOW: BuiltIn
#extension GL_OES_tessellation_shader : require
#extension GL_OES_tessellation_point_size : require
layout(triangles) in;

void main() {
    gl_Position = gl_in[0].gl_Position;
    gl_PointSize = gl_in[0].gl_PointSize;
}

in gl_PerVertex { vec4 gl_Position; } gl_in[];
