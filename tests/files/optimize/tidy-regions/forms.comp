// FLAGS: --passes=promote-variables,tidy-regions --print-ir
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
void main() {
    bool positive = a > 0;
    if (positive) { b = 1; }
    if (positive) { c = 1; }
    switch (a) { case 1: case 2: b = 2; break; case 3: break; }
    while (true) { if (a > 9) { break; } a++; }
}
