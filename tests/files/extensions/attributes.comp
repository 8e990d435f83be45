// FLAGS: --target-env=vulkan1.3
// SHOW: OpExtension|OpExecutionMode|Merge
#version 450
#extension GL_EXT_control_flow_attributes2 : require
#extension GL_EXT_subgroup_uniform_control_flow : require
#extension GL_EXT_maximal_reconvergence : require
layout(binding = 0) buffer B { int n; };
const int four = 4;
[[maximally_reconverges]] void main() [[subgroup_uniform_control_flow]] {
    [[unroll]] for (int i = 0; i < 8; ++i) { n += i; }
    [[loop, dependency_length(four)]] while (n < 9) { ++n; }
    [[dependency_length(2), dependency_infinite]] do { ++n; } while (n < 20);
    [[partial_count(5), peel_count(4), iteration_multiple(2), max_iterations(8), min_iterations(1u)]]
    for (int i = 0; i < 8; ++i) { n += i; }
    [[unroll, dont_unroll, peel_count(2)]] for (int i = 0; i < 8; ++i) { n += i; }
    [[flatten]] if (n == 1) { n = 2; } else [ [ branch ] ] if (n == 3) { n = 4; }
    [[dont_flatten]] switch (n) { case 1: n = 0; }
}
