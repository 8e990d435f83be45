// FLAGS: --passes=promote-variables,remove-dead-code --print-ir
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
int without_effect(int x) { return x * b; }
void main() {
    int unused = 0;
    for (int i = 0; i < a; i++) { unused += without_effect(i); }
    if (b > 0) { barrier(); }
    atomicAdd(c, 1);
}
