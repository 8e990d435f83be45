// FLAGS: -O --target-env=vulkan1.2 --print-ir
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
layout(binding = 1) uniform Fixed { int lasting[3]; };
layout(binding = 2) buffer Loose { int changing[3]; };
void main() {
    const int table[3] = int[3](4, 5, 6);
    int of_uniform[3] = lasting;
    int of_buffer[3] = changing;
    changing[0] = 7;
    a = table[b] + of_uniform[b] + of_buffer[b];
}
