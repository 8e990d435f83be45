#version 450
layout(binding = 2) uniform atomic_uint hits;
void main() {
    atomicCounterIncrement(hits);
}
