#version 450
// FLAGS: -w
#extension A : warn
void main() {}
