// FLAGS: -Os
// SHOW: OpFunctionCall
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
void once() { a = b * c + 1; }
void twice() { a = a * b + c; b = b * c + a; c = c * a + b; }
void main() { once(); twice(); twice(); }
