// FLAGS: --to glsl450 --safety-limit growth_bytes=100000
// Each constant holds the one before it twice, so the last has 2^24 numbers.
#version 450
struct S0 { float value; };
const S0 c0 = S0(1.0);
// REPEAT 24: struct S{next} { S{i} left; S{i} right; }; const S{next} c{next} = S{next}(c{i}, c{i});\n
S24 tree = c24;
layout(location = 0) out float result;
void main() {
    S24 other;
    result = float(tree == other);
}
