// SHOW: Merge
#version 450
#extension GL_EXT_control_flow_attributes2 : require
layout(binding = 0) buffer B { int n; };
void main() {
    [[unroll, dependency_length(2), min_iterations(1)]] for (int i = 0; i < 8; ++i) { n += i; }
}
