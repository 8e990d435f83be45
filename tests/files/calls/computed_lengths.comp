#version 450
// Lengths that are written alike differ unless they are one name, and the error says so.
layout(constant_id = 0) const int N = 1;
const int M = N + 1;
float computed(float values[N + 1]) { return values[0]; }
float named(float values[M]) { return values[0]; }
void main() {
    float first[N + 1];
    float second[M];
    computed(first);
    named(second);
}
