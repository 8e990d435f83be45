// FLAGS: --passes=inline-functions,remove-unused-functions --print-ir
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
int straight(int x) { return x + 1; }
int early(inout int x) {
    if (x > 0) { return 1; }
    x = 2;
    return 3;
}
void main() { a = straight(b); c = early(a); }
