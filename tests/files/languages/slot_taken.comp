#version 450
// FLAGS: --to wgsl --slot a=4 --slot b=4
layout(binding = 0) buffer A { int x; } a;
layout(binding = 1) buffer B { int x; } b;
void main() { a.x = b.x; }
