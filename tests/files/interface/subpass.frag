#version 450
layout(binding = 0) uniform subpassInput no_index;
shared float not_compute;
void main() {}
