// FLAGS: --to hlsl --safety-limit growth_bytes=100000
// HLSL reads a storage block number by number, and this one has 2^24 of them.
#version 450
struct S0 { float value; };
// REPEAT 24: struct S{next} { S{i} left; S{i} right; };\n
layout(binding = 0) buffer Trees { S24 first; S24 second; };
void main() {
    first = second;
}
