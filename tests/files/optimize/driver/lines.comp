// FLAGS: -O -g
// SHOW: ^OpLine|= OpIMul %|^OpStore
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
int helper(int x) {
    return x * b;
}
void main() {
    a = helper(c);
}
