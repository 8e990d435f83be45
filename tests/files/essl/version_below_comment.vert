// VERB: check
// FLAGS: --api gl -Wall

#version 300 es
void main() {}
