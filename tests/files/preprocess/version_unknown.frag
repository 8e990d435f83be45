#version 470
void main() {}
