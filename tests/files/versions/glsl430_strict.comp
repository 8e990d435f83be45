#version 430
// FLAGS: --api gl
layout(local_size_x = 1) in;
layout(std430, binding = 0) writeonly buffer Results { float total; };
const int sequence = (1, 2);

void take(readonly float value) {}

void main() {
    total += 1.0;
}
