#version 330
// FLAGS: --api gl --robust --to glsl330
struct S0 { float items[4]; };
// REPEAT 7: struct S{next} { S{i} parts[4]; };\n
out float color;
void main() { S7 huge; color = huge.parts[0].parts[0].parts[0].parts[0].parts[0].parts[0].parts[0].items[0]; }
