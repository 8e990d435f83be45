#version 450
// FLAGS: --print-ir
layout(location = 0) flat in int n;
layout(location = 0) out int result;

int first_odd() {
    for (int i = 0; i < n; ++i) {
        if (i % 2 == 0) {
            continue;
        }
        return i;
    }
}

int unreached() {
    return 1;
}

void main() {
    switch (n) {
        case 0:
            result = 1;
        default:
        case 1:
            break;
            int declared_after_break;
        case 2:
            declared_after_break = first_odd();
            result = declared_after_break;
    }
    do {
        if (n > 3) {
            discard;
        }
    } while (result-- > 0);
    while (true) {
        return;
    }
    result = unreached();
}
