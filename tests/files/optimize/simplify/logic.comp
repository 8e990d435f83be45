// FLAGS: --passes=promote-variables,simplify,remove-unused-values --print-ir
#version 450
layout(binding = 0) buffer Data { int a; float b; int result; ivec2 pair; };
void main() {
    int x = a;
    bool yes = true;
    bool positive = x > 0;
    result = int(!(x < 3));
    result = int(!(b < 3.0));
    result = int(positive == yes);
    result = int(int(positive) != 0);
    result = int(x >= x);
    result = mix(x, 5, !positive);
    pair = mix(pair, ivec2(7, 8), bvec2(yes, false));
}
