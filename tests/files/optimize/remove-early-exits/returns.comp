// FLAGS: --passes=inline-functions,remove-unused-functions,promote-variables,remove-early-exits --print-ir
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
int pick(int x) { if (x > 0) { return b; } a = 1; return c; }
void main() { a = pick(a); }
