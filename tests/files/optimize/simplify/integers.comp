// FLAGS: --passes=promote-variables,simplify,remove-unused-values --print-ir
#version 450
layout(binding = 0) buffer Data { int a; int b; int result; };
void main() {
    int x = a;
    int y = b;
    result = (0 + x) * 1 / 1 | 0;
    result = (x + y) - y;
    result = (x ^ y) ^ x;
    result = x + -y;
    result = 3 + x - 5 + 1;
    result = x >> 2 >> 3;
    result = int(uint(x) + 2u);
    // The sum of these counts is no valid count.
    result = x << 20 << 20;
    result = x * 2 / 2;
}
