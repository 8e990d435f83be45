#version 330
// FLAGS: --api gl
struct S { sampler2D map; };
uniform S a, b;
#define PARAMETERS S p0, S p1, S p2, S p3, S p4, S p5, S p6, S p7
#define REST p1, p2, p3, p4, p5, p6, p7
void f0(PARAMETERS) {
    float sum = 0.0;
// REPEAT 2000: sum += 1.0;
}
// REPEAT 8: void f{next}(PARAMETERS) { f{i}(REST, a); f{i}(REST, b); }\n
void main() { f8(a, a, a, a, a, a, a, a); }
