// FLAGS: --strip --to glsl450
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
int counter;
int helper(int input_value) { return input_value + counter++; }
void main() { int local = helper(b); a = local * local; }
