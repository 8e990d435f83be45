#version 450
// SHOW: Offset
layout(constant_id = 0) const int doubled0 = 1;
layout(constant_id = 1) const int counted0 = 0;
// REPEAT 100: const int doubled{next} = doubled{i} * 2 - doubled{i};\n
// REPEAT 20000: const int counted{next} = counted{i} + 1;\n
const int sum = 0
// REPEAT 20000: + doubled0
;

layout(binding = 0) buffer Block { int one[doubled100]; int two[counted20000 / 10000]; int four[sum / 5000]; int last; };

void main() {
    last = 1;
}
