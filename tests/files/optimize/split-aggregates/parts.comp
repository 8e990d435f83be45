// FLAGS: --passes=split-aggregates --print-ir
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
struct Pair { mediump int first; int table[2]; };
void main() {
    Pair pair = Pair(a, int[2](1, 2));
    int sparse[100];
    int indexed[2];
    sparse[70] = pair.first;
    indexed[b] = pair.table[c];
    a = sparse[70] + indexed[0];
}
