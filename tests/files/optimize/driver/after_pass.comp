// FLAGS: --passes=simplify,remove-unused-values --print-ir-after=simplify --print-ir
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
void main() { a = 1 + b * 1; }
