#version 450
// FLAGS: -Wall
layout(constant_id = 0) const int divisor = 0;
layout(binding = 0) buffer Result { ivec2 whole; float real; };

void main() {
    whole = ivec2(4) / ivec2(2, 0);
    whole.x = 7 % (3 - 3);
    real = 1.0 / 0.0;
    whole.y = 0 / 1 + 8 / divisor;
}
