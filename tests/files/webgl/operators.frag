#version 300 es
// VERB: check
// FLAGS: --api webgl2
precision mediump float;
uniform bool flag;
struct Holder { float values[2]; };
void nothing() {}
void main() {
    float a[2], b[2];
    Holder c, d;
    a = flag ? a : b;
    c = flag ? c : d;
    flag ? nothing() : nothing();
    nothing(), a[0] = 1.0;
    a = (1, b);
    int i = 0;
    while (i < 2) { a[i++] = 0.0; }
}
