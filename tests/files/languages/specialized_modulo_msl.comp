// A constant cannot call a helper function.
// FLAGS: --to msl
#version 450
layout(constant_id = 0) const int taps = 7;
const int rest = taps % 3;
layout(binding = 0) buffer Results { int result; };
void main() {
    result = rest;
}
