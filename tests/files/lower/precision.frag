#version 320 es
// FLAGS: --print-ir
precision mediump float;
layout(location = 0) in float a;
layout(location = 1) in highp float b;
layout(location = 2) flat in highp int bits;
layout(location = 0) out vec3 color;

float loose(float x) {
    return x * x;
}

void main() {
    float feeds = a * a;
    float apart = a * b;
    precise float exact = feeds + loose(a - 1.0);
    color = vec3(exact, apart * a, bitCount(bits));
}
