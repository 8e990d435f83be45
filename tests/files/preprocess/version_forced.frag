#version 330
// FLAGS: -std=450core
#if __VERSION__ != 450
#error not forced
#endif
void main() {}
