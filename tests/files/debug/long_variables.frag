#version 450
// FLAGS: -gVS
// SHOW: OpExtInst.*DebugSource
// REPEAT 9000: // A source that is too long for one string, café.\n
void main() {}
