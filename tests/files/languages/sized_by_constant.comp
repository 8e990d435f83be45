#version 450
// FLAGS: --to wgsl
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint ROWS = 2;
shared float tile[ROWS * 4u];
void main() { tile[gl_LocalInvocationIndex] = float(ROWS); }
