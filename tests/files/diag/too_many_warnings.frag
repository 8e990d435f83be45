#version 450
// REPEAT 52: #extension A : warn\n
void main() {}
