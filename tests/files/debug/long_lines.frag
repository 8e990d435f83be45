#version 450
// FLAGS: -g
// SHOW: OpLine
// REPEAT 9000: // A source that is too long for one string, café.\n
void main() {}
