// FLAGS: --passes=promote-variables --print-ir
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
void main() {
    int merged = 1;
    int same = a;
    int never_read_again = 2;
    int set_on_one_side;
    if (a > 0) {
        merged = b;
        same = same;
        never_read_again = 3;
        set_on_one_side = same;
    }
    c = merged + same + set_on_one_side;
}
