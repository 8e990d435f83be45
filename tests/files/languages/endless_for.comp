#version 450
// FLAGS: --to wgsl
void main() { for (int i = 0;; i++) {} }
