#version 450
layout(local_size_x = 8) in;
shared float tile[gl_WorkGroupSize.x];
layout(local_size_x = 8, local_size_z = 1) in;
layout(local_size_y = 2) in;
layout(local_size_x = 4) in;
layout(local_size_z = 65) in;
void main() {}
