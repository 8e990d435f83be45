// FLAGS: --passes=promote-variables --print-ir
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
void main() {
    int chosen = 0;
    int falls_through = 0;
    switch (a) {
        case 0:
            chosen = b;
            break;
        case 1:
            falls_through = b;
        case 2:
            chosen = falls_through;
    }
    c = chosen;
}
