#version 450
// FLAGS: --to msl
layout(constant_id = 1) const int ROWS = 2;
shared float tile[(ivec2(ROWS) + 1).x];
void main() { tile[0] = 1.0; }
