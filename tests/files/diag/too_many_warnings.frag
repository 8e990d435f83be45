#version 450
// REPEAT 52: #extension A : warn
void main() {}
