// FLAGS: --passes=promote-variables,simplify,remove-unused-values --print-ir
#version 450
layout(constant_id = 0) const int special = 1;
layout(binding = 0) buffer Data { int i; float f; };
void main() {
    int zero = 0;
    int seven = 7;
    float half_way = 2.5;
    int copy = special;
    i = copy * seven;
    i = seven / zero;
    i = -seven % 2;
    i = seven << (seven * 5);
    i = int(half_way * 1e20);
    f = round(half_way);
    f = sqrt(-half_way);
    f = half_way * 1e-39;
}
