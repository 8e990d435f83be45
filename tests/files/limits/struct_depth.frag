#version 450
struct S0 { float value; };
// REPEAT 70: struct S{next} { S{i} inner; };\n
void main() {}
