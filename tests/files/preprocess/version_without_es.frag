#version 310
void main() {}
