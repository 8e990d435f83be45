// VERB: check
// FLAGS: --api webgl1
precision mediump float;
uniform int count;
int shared_index;
void fill(out int value) { value = 1; }
void main() {
    while (count > 0) {}
    do {} while (false);
    for (shared_index = 0; shared_index < 4; shared_index++) {}
    for (int i = 0, j = 0; i < 4; i++) {}
    for (vec2 v = vec2(0.0); v == vec2(0.0); v++) {}
    for (int i; i < 4; i++) {}
    for (int i = count; i < 4; i++) {}
    for (int i = 0; i < count; i++) {}
    for (int i = 0; 4 > i; i++) {}
    for (int i = 0;; i++) {}
    for (int i = 0; i < 4; i = i + 1) {}
    for (int i = 1; i < 4; i *= 2) {}
    for (int i = 0; i < 4; i += count) {}
    for (int i = 0; i < 4;) {}
    for (int i = 0; i < 4; i++) {
        i = 2;
        for (int j = 0; j < 4; j++) { fill(i); }
    }
    for (int i = 0; i < missing; i++) {}
    for (int i = 1.0; i < 4; i++) {}
}
