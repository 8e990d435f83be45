// FLAGS: --passes=inline-functions,remove-unused-functions --print-ir
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
// Each call has a fresh variable, and a function that may end the invocation stays out of a loop's step.
int fresh() { int local = b; return local; }
void stop() { if (a == 9) { discard; } }
void main() { for (; a < 3; stop()) { a += fresh(); } }
