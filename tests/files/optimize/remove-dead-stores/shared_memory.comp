#version 460
// FLAGS: --passes=remove-dead-stores,remove-unused-values 
// SHOW: OpStore
// All stay.
layout(binding = 0) buffer B { int b; };
shared int s;
void main() { b = 1; b = 2; s = 1; s = 2; }
