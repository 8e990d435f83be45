#version 450
// FLAGS: -Werror
#extension A : warn
void main() {}
