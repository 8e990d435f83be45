#version 450
// FLAGS: --to essl300
void main() {}
