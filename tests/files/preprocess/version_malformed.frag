#version 4.5
void main() {}
