// FLAGS: --passes=expand-operations,promote-variables,simplify,remove-unused-values --print-ir
#version 450
layout(binding = 0) buffer Data { vec2 a; vec2 b; mat2 whole; vec4 wide; };
void main() {
    mat2 m = mat2(a, b);
    whole = m + m;
    wide.zx = m[1].yx;
}
