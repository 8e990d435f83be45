#version 330
#extension GL_ARB_shading_language_420pack : warn
#define A \
    1
#extension GL_ARB_shading_language_420pack : enable
#define B \
    1
void main() {}
