#version 450
// FLAGS: --to msl
// Only the `discard` of a function ends this loop.
layout(location = 0) in float start;
void test(float value) {
    if (value > 9.0) { discard; }
}
void main() {
    for (float value = start; ; value += 1.0) { test(value); }
}
