#version 450
struct S0 { float a; };
// REPEAT 26: struct S{next} { S{i} a; S{i} b; };\n
layout(binding = 0) buffer Deep { S26 tree; };
layout(location = 0, xfb_offset = 0) out S26 too_many;
void main() {}
