#version 450
layout(triangles) in;
in gl_PerVertex { vec3 gl_Position; float gl_ClipDistance[9]; } vertices[];
out gl_PerVertex { layout(location = 0) vec4 gl_Position; float gl_PointSiz; float gl_CullDistance[]; };
out gl_PerVertex { vec4 gl_Position; };
out float gl_CullDistance[2];
void main() {
    gl_PointSize = 1.0;
}
