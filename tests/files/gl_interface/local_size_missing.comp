#version 430
// VERB: compile
// FLAGS: --api gl
void main() {}
