#version 150
// FLAGS: -Wall
// This line is not continued: \
void main() {}
#define A \
    1
#extension GL_ARB_shading_language_420pack : warn
#line 20
#error the line after '#line 20' is 21
