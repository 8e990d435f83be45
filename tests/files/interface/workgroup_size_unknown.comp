#version 450
shared float tile[gl_WorkGroupSize.x];
layout(local_size_x = 8) in;
void main() {}
