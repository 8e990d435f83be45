// FLAGS: --passes=promote-variables --print-ir
#version 450
layout(constant_id = 0) const int size = 2;
layout(binding = 0) buffer Data { int i; float f; };
void set(out float target) {
    target = 1.0;
}
void main() {
    float indexed[2] = float[](f, 2.0);
    float specialized[size];
    specialized[1] = f;
    float large[100];
    large[0] = f;
    float passed;
    set(passed);
    f = indexed[i] + specialized[1] + large[0] + passed;
}
