#version 450
// FLAGS: --to wgsl
layout(constant_id = 0) const int a = 900;
layout(constant_id = 1) const int b = 2;
const ivec2 d = ivec2(b, 1);
const ivec2 quotient = ivec2(a, b) / d / d / d / d;
layout(binding = 0) buffer Data { ivec2 result; };
void main() {
    result = quotient;
}
