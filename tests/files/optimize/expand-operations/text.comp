// FLAGS: --passes=expand-operations --to glsl450 -o -
#version 450
layout(binding = 0) buffer Data { mat3 a; mat2 whole; };
void main() {
    whole = mat2(a) + whole;
}
