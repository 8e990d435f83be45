#version 460
// FLAGS: --passes=reuse-values,remove-unused-values --print-ir
int g, r;
int square(int x) { return x * x; }
void change() { g = 2; }
void pure_call() { g = 1; r = square(3) + square(3) + g; }
void call_reloads() { g = 1; change(); r = g; }
void loop_reloads() { g = 1; do { r = g; if (r > 0) { g = 0; } } while (r > 0); }
void branch_reloads() { g = 1; if (r > 0) { g = 2; } r = g; }
void main() { pure_call(); call_reloads(); loop_reloads(); branch_reloads(); }
