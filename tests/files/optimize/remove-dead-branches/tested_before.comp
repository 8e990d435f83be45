// FLAGS: --passes=promote-variables,remove-dead-branches --print-ir
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
void main() {
    bool positive = a > 0;
    if (positive) { if (positive) { b = 1; } else { b = 2; } }
}
