#version 460
int early = {};
#extension GL_EXT_null_initializer : require
layout(constant_id = 0) const int size = 4;
int unsized[] = {};
const int specialized[size] = {};
int nested[1][2] = { {} };
shared int valued = 0;
void main() {}
