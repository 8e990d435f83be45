// FLAGS: --passes=promote-variables,convert-ifs --print-ir
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Data { int a; int b; int c; };
void main() {
    int x = a;
    int cheap = 0;
    int divided = 0;
    int forbidden = 0;
    if (x > 0) { cheap = x + 1; }
    if (x != 0) { divided = 100 / x; }
    [[dont_flatten]] if (x > 1) { forbidden = x; }
    b = cheap + divided + forbidden;
}
