// FLAGS: -O
// SHOW: OpLoopMerge
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Data { int a; int b; int c; };
layout(constant_id = 0) const int COUNT = 2;
void main() {
    for (int i = 0; i < 2; i++) { a += i; }
    [[unroll]] for (int i = 0; i < COUNT; i++) { a += i; }
    [[unroll]] for (int i = 0; i < b; i++) { a += i; }
    [[unroll]] for (int i = 0; i < 100000; i++) { a += i; }
}
