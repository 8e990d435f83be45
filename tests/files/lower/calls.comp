#version 450
// FLAGS: --print-ir
layout(binding = 0, rgba8) readonly uniform image2D colors;
layout(binding = 1, r32f) readonly uniform image2D depths[2];
int global;

void both(inout int a, out int b, int c) {
    c += global;
    b = a + c;
}

vec4 fetch(readonly image2D image) {
    return imageLoad(image, ivec2(0));
}

void main() {
    int x = 1;
    int y;
    float converted[2];
    both(x, y, x);
    both(x, x, 0);
    both(global, converted[x++], x);
    fetch(colors);
    fetch(depths[0]);
    fetch(depths[1]);
}
