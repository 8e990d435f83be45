#version 450
#include "check.glsl"

// Each constant has 2^26 components.
struct Level0 { int value; };
const Level0 left0 = Level0(1), right0 = Level0(1), other0 = Level0(2);
// REPEAT 26: struct Level{next} { Level{i} a, b; };\n
// REPEAT 26: const Level{next} left{next} = Level{next}(left{i}, right{i}), right{next} = Level{next}(left{i}, left{i});\n
// REPEAT 26: const Level{next} other{next} = Level{next}(right{i}, other{i});\n

void main() {
// REPEAT 200: CHECK(left26 == right26 && left26 != other26)\n
}
