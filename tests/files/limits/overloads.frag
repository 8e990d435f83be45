#version 450
// REPEAT 1024: void f(float values[{i} + 1]) {}\n
void f(float values[1]);
void f(int one_too_many) {}
void main() {}
