#version 450
// SHOW: OpLoopMerge
// Copying and comparing cost one function for each type, however many scalars it holds.
struct S0 { bool on; };
// REPEAT 12: struct S{next} { S{i} left; S{i} right; };\n
layout(binding = 0) buffer Data {
    S12 tree;
    float huge[1000][1000];
    bool same;
};
const S0 c0 = S0(true);
// REPEAT 12: const S{next} c{next} = S{next}(c{i}, c{i});\n

void main() {
    float copy[1000][1000] = huge;
    same = tree == c12 && copy == huge;
    tree = c12;
}
