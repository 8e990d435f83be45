// FLAGS: -O --print-ir
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Data { int a; int b; int c; };
void main() {
    [[unroll]] for (int i = 0; i < 3; i++) {
        if (a == i) { break; }
        b += i;
    }
    int left = 2;
    [[unroll]] while (left-- > 0) { c ^= left + 4; }
}
