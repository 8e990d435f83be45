#version 450
layout(constant_id = 0) const int whole = 1;
layout(constant_id = 1) const uint natural = 1;
layout(constant_id = 2) const float real = 1;
layout(constant_id = 8) const int eighth = 1;
shared float sum;
void main() {
    sum = whole + natural + real + eighth;
}
