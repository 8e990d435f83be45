#version 450
// FLAGS: --to hlsl
// `ldexp(0.5, 128)` is finite, though `exp2(128.0)` is not.
layout(binding = 0) buffer Data { float number; int exponent; };
void main() {
    number = ldexp(number, exponent);
}
