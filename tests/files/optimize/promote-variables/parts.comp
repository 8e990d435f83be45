// FLAGS: --passes=promote-variables --print-ir
#version 450
layout(binding = 0) buffer Data { vec4 v; int i; float f; };
void main() {
    mediump vec4 vector = v;
    vector.y = 1.0;
    vector.zx = v.xy;
    vector[i] = 2.0;
    mat2 matrix = mat2(1.0);
    matrix[1].yx = vector.zw;
    matrix[0][i] = f;
    f = matrix[1][i] + matrix[0].x;
}
