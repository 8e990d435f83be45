// FLAGS: -O -gVS
// SHOW: = OpFunctionCall %|^OpStore
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
int helper(int x) { int doubled = x * 2; return doubled; }
void main() { a = helper(c); }
