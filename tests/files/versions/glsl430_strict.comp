#version 430
// FLAGS: --api gl
layout(local_size_x = 1) in;
layout(std430, binding = 0) writeonly buffer Results { float total; };
layout(binding = 0) restrict writeonly uniform image2D target;
const int sequence = (1, 2);

void take(readonly float value) {}

void touch(writeonly image2D image) {}

void main() {
#pragma optimize(off)
    touch(target);
    total += 1.0;
}
#pragma optimize(on)

void after() {}
