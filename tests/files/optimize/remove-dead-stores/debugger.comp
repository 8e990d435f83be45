#version 460
// FLAGS: --passes=remove-dead-stores,remove-unused-values -gVS
// SHOW: ^OpStore
void main() { int shown = 1; shown = 2; }
