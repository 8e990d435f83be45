#version 450
// FLAGS: --target-env=vulkan1.3
// Each shape has blocks that nothing reaches or that hold nothing, and must still validate.
layout(location = 0) flat in int n;
layout(location = 0) out int result;

int all_return() {
    if (n > 0) {
        return 1;
    } else {
        switch (n) {
            case -1: return 2;
            default: return 3;
        }
    }
}

void main() {
    if (n == 0) {}
    if (n == 1) {} else { result = 1; }
    switch (n) {}
    switch (n) {
        case 0: result++;
        default: result++;
        case 1: if (result > 2) { break; }
        case 2: result++;
    }
    for (;; result++) { break; }
    do { break; } while (n > 0);
    do { continue; } while (n > result++ && all_return() > 0);
    for (int i = 0; i < n || all_return() > i; i += n > 2 ? all_return() : 1) {
        switch (i) {
            case 0: continue;
            case 1: discard;
        }
    }
    while (bool more = result < n) { result++; }
    for (;;) {}
}
