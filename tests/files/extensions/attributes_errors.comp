#version 450
layout(constant_id = 0) const int size = 2;
void before(int n) {
    [[unroll]] while (n < 9) { ++n; }
}
#extension GL_EXT_control_flow_attributes : require
[[flatten]] int variable;
void main() [[maximally_reconverges]] {
    int n = 0;
    [[unrol]] while (n < 9) { ++n; }
    [[flatten, unroll(2), dependency_length]] while (n < 9) { ++n; }
    [[unroll]] if (n == 0) { ++n; }
    [[dependency_length(0)]] while (n < 9) { ++n; }
    [[dependency_length(size)]] while (n < 9) { ++n; }
    [[unroll]] ++n;
}
