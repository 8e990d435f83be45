#version 450
// FLAGS: --target-env=vulkan1.3
// SHOW: = OpF(Convert|Add|Mul)
#extension GL_EXT_bfloat16 : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { float total; bfloat16_t term; };
void main() {
    total += term;
    total = term * total;
}
