// FLAGS: --passes=promote-variables --print-ir
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
void main() {
    int sum = 0;
    int stride = 1;
    for (int i = 0; i < a; i += stride) {
        int fresh;
        if (i == b) {
            fresh = 7;
            continue;
        }
        stride = b;
        if (i == c) {
            break;
        }
        sum += i;
    }
    do {
        sum *= 2;
    } while (sum < a);
    c = sum;
}
