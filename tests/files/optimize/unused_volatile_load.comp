#version 450
// FLAGS: -O
// SHOW: OpAccessChain|OpLoad
layout(binding = 0) buffer Data { volatile int watched; } first;
layout(binding = 1) buffer Other { int ignored; } second;
void main() {
    int unused = first.watched + second.ignored;
}
