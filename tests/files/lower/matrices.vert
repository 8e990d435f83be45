#version 450
// FLAGS: --print-ir
layout(location = 0) in mat2x3 m;
layout(location = 2) in float s;

void main() {
    mat3 square = m * mat3x2(s);
    mat2x3 sum = -m + s;
    sum++;
    dmat2x3 wide = sum;
    gl_Position = vec4(mat2(square)) + vec4(s * vec3(1.0) * m, int(s), 1);
}
