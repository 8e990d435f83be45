#version 450 compatibility
void main() {}
